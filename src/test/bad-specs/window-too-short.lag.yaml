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
  copy: {from: orders, into: history, key: order_id, precision: ms, window: 8d, lag: 5d}
pipelines:
  weekly: {schedule: "0 3 * * sun", run: [copy]}
