datasets:
  customers:
    database: sales
    location: s3://acme-lake/customers/
    sample: samples/customers.parquet
  archive:
    database: sales
    location: s3://acme-lake/customers/archive/
    like: customers
