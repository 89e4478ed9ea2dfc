datasets:
  orders:
    database: sales
    location: s3://acme-lake/orders/
    sample: samples/orders
    partitions: {dt: {type: date}}
    redshift: {load: replace}
links:
  events: {s3_table: {bucket: their-tables, namespace: events}, auth: session}
pipelines:
  nightly: {schedule: "0 3 * * *", run: [orders]}
views:
  v: {schema: reports, sql: v.sql, refresh: auto, incremental: false}
