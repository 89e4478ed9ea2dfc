datasets:
  orders:
    database: sales
    location: s3://lake/orders/
    sample: samples/orders
    partitions: {dt: {type: date}}
  t:
    s3_table: {bucket: acme-tables, namespace: history}
    like: orders
    partition_by: [day(ordered_at)]
  h:
    database: sales
    location: s3://lake/h/
    like: orders
backfills:
  a: {from: orders, into: t, range: [2026-01-01, 2026-12-31], window: 7d, precision: ms}
  b: {from: orders, into: h, key: order_id, precision: ms}
  c: {from: orders, into: t, range: [2026-01-01, 2026-12-31], latest_by: updated_at, precision: ms}
  d: {from: orders, into: t, range: [2026-01-01, 2026-12-31], values: {status: [new]}, precision: ms}
