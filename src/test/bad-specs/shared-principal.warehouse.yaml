version: 1
name: acme
environments:
  prod:
    account: "123456789012"
    region: us-east-1
    athena: {results: "s3://acme-results/"}
    redshift: {cluster: warehouse, role: "arn:aws:iam::123456789012:role/analyst"}
datasets:
  customers:
    database: sales
    location: s3://acme-lake/customers/
    sample: samples/customers.parquet
    redshift: {load: replace, owner: etl}
readers:
  analysts:
    role: arn:aws:iam::${account}:role/analyst
    read: [customers]
  owner:
    redshift_users: [etl]
    read: [customers]
