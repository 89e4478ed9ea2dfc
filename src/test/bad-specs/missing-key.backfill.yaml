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
  c: {database: sales, location: s3://lake/c/, sample: samples/customers.parquet}
  d:
    database: sales
    location: s3://lake/d/
    like: c
backfills:
  a: {from: orders, into: t, precision: ms}
  b: {from: c, into: d, range: [2026-01-01, 2026-12-31]}
