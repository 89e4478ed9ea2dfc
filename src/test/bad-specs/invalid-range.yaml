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
  m:
    s3_table: {bucket: acme-tables, namespace: history}
    like: orders
    partition_by: [month(ordered_at)]
backfills:
  a: {from: orders, into: t, range: [2026-02-29, 2026-12-31], precision: ms}
  b: {from: orders, into: t, range: [2026-03-01, 2026-01-01], precision: ms}
  c: {from: orders, into: t, range: 2026-03-01, precision: ms}
  d: {from: orders, into: t, window: 2d, lag: 2d, precision: ms}
  e: {from: orders, into: m, range: [2026-01-15, 2026-12-31], precision: ms}
