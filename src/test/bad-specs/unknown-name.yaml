datasets:
  customers:
    database: sales
    location: s3://acme-lake/customers/
    sample: samples/customers.parquet
    environments: [production]
  copies: {database: sales, location: s3://acme-lake/copies/, like: customer}
