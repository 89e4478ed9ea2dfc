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
  recent: {from: orders, into: history, key: order_id, precision: ms, window: 1d}
  all: {from: orders, into: history, key: order_id, precision: ms, window: 30d}
pipelines:
  hourly: {schedule: "@hourly", run: [recent]}
  weekly: {schedule: "@weekly", run: [all]}
