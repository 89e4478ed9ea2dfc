datasets:
  orders:
    database: sales
    location: s3://acme-lake/orders/
    sample: samples/orders
    partitions: {dt: {type: date}}
    redshift: {load: replace}
pipelines:
  nightly: {schedule: "0 3 * * *", run: [orders]}
views:
  v: {schema: reports, sql: v.sql, materialized: false, uses: [sales_ext.refunds]}
