datasets:
  orders:
    database: sales
    location: s3://acme-lake/orders/
    sample: samples/orders
    partitions: {dt: {type: date}}
    redshift: {load: replace}
views:
  late: {schema: reports, sql: late.sql, materialized: false}
  v: {schema: reports, sql: v.sql, refresh: manual}
