version: 1
name: acme
environments:
  prod:
    account: "123456789012"
    region: us-east-1
    redshift: {cluster: warehouse}
    buckets: {acme-eu: {region: eu-west-1}}
datasets:
  customers:
    database: sales
    location: s3://acme-eu/customers/
    sample: samples/customers.parquet
readers:
  bi:
    redshift_users: [tableau]
    read: [customers]
