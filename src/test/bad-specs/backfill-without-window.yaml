defaults:
  database: sales
datasets:
  orders:
    location: s3://acme-lake/sales/orders/
    sample: samples/orders
    partitions:
      dt: {type: date}
  history:
    s3_table: {bucket: acme-tables, namespace: archive}
    like: orders
    partition_by: [day(ordered_at)]
backfills:
  copy: {from: orders, into: history, key: order_id, precision: ms, range: [2026-01-01, 2026-12-31]}
pipelines:
  nightly: {schedule: "0 3 * * *", run: [copy]}
