datasets:
  orders:
    database: sales
    location: s3://lake/orders/
    sample: samples/orders
    partitions: {dt: {type: date}}
  t:
    s3_table: {bucket: acme-tables, namespace: history}
    like: orders
    partition_by: [day(ordered_at), bucket(128, order_id)]
backfills:
  b: {from: orders, into: t, range: [2026-01-01, 2026-12-31], precision: ms}
