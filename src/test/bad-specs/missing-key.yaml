datasets:
  customers:
    database: sales
    sample: samples/customers.parquet
  orders:
    database: sales
    location: s3://acme-lake/orders/
