version: 1
name: acme
environments:
  prod:
    account: "123456789012"
    region: us-east-1
    bootstrap: {existing_buckets: [acme-lak]}
datasets:
  customers: {database: crm, location: "s3://acme-lake/customers/", sample: samples/customers.parquet}
