datasets:
  orders:
    database: sales
    location: s3://acme-lake/orders/
    sample: samples/orders
    partitions: {dt: {type: date}}
    redshift: {load: replace}
views:
  v: {schema: reports, sql: v.sql, refresh: manual}
  w: {schema: reports, sql: w.sql, materialized: false}
