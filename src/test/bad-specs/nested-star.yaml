datasets:
  products:
    database: sales
    location: s3://acme-lake/products/
    sample: samples/products.parquet
    redshift: {load: replace}
views:
  v: {schema: reports, sql: v.sql, materialized: false}
