datasets:
  customers:
    database: sales
    locaton: s3://acme-lake/customers/
    sample: samples/customers.parquet
  orders:
    colums: {}
link: {}
