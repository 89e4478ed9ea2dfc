datasets:
  customers:
    database: sales
    location: s3://acme-lake/customers/part-0.parquet
    sample: samples/customers.parquet
  orders: {database: sales, location: acme-lake/orders, sample: samples/orders}
