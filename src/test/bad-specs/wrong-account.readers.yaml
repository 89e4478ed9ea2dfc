datasets:
  customers:
    database: sales
    location: s3://acme-lake/customers/
    sample: samples/customers.parquet
readers:
  foreign:
    role: arn:aws:iam::222233334444:role/analyst
    read: [customers]
  ourselves:
    account: ${account}
    read: [customers]
