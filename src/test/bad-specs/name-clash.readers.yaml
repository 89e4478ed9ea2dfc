datasets:
  customers:
    database: sales
    location: s3://acme-lake/customers/
    sample: samples/customers.parquet
readers:
  ext:
    redshift_role: ext
    read: [customers]
  spectrum:
    role: arn:aws:iam::${account}:role/analyst
    read: [customers]
