datasets:
  customers:
    database: sales
    location: s3://acme-lake/顧客/
    sample: samples/customers.parquet
