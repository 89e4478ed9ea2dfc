datasets:
  customers:
    database: sales
    location: s3://acme-lake/customers/
    sample: samples/customers.parquet
links:
  everything: {database: sales, region: us-east-1}
