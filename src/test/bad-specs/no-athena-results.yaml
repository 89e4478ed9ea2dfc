version: 1
name: acme
environments:
  prod:
    account: "123456789012"
    region: us-east-1
datasets:
  customers:
    database: sales
    location: s3://acme-lake/customers/
    sample: samples/customers.parquet
readers:
  analysts:
    role: arn:aws:iam::${account}:role/analyst
    read: [customers]
