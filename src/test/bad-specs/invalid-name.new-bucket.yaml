version: 1
name: acme
environments:
  prod:
    account: "123456789012"
    region: us-east-1
    athena: {results: "s3://192.0.2.1/"}
    bootstrap: true
datasets:
  customers: {database: crm, location: "s3://acme-s3alias/customers/", sample: samples/customers.parquet}
