# One file of each basic kind.
datasets:
  customers:
    database: sales
    location: s3://acme-lake/sales/customers/
    sample: samples/customers.parquet
    redshift: {load: replace}
