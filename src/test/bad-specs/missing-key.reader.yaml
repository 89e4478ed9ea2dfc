datasets:
  customers:
    database: sales
    location: s3://acme-lake/customers/
    sample: samples/customers.parquet
readers:
  nobody:
    read: [customers]
  nothing:
    role: arn:aws:iam::${account}:role/analyst
