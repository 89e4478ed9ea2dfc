datasets:
  customers:
    database: sales
    location: s3://acme-lake/customers/
    sample: samples/customers.parquet
readers:
  analysts:
    role: arn:aws:iam::${account}:role/analyst
    athena: {results: "s3://acme-out/結果/"}
    read: [customers]
