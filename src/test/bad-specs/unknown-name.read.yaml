datasets:
  customers:
    database: sales
    location: s3://acme-lake/customers/
    sample: samples/customers.parquet
readers:
  analysts:
    role: arn:aws:iam::${account}:role/analyst
    read: [custmers, sale.*]
