version: 1
name: acme
environments:
  prod:
    account: "123456789012"
    region: us-east-1
    redshift: {cluster: warehouse}
    buckets: {acme-lake: {region: eu-west-1}}
datasets:
  customers:
    database: sales
    location: s3://acme-lake/customers/
    sample: samples/customers.parquet
    redshift: {load: replace}
