datasets:
  sales orders: {}
  customers:
    database: sales.eu
    location: s3://acme-lake/customers/
    sample: samples/customers.parquet
