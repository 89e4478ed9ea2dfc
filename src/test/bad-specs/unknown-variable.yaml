datasets:
  customers:
    database: sales
    location: s3://${regoin}/customers/
    sample: samples/customers.parquet
