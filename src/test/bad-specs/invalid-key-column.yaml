datasets:
  customers:
    database: sales
    location: s3://acme-lake/customers/
    sample: samples/products.parquet
    redshift: {load: upsert, key: tags}
