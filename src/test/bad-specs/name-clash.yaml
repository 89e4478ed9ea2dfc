datasets:
  customers:
    database: sales
    location: s3://acme-lake/customers/
    sample: samples/customers.parquet
  buyers:
    database: sales
    table: customers
    location: s3://acme-lake/buyers/
    like: customers
