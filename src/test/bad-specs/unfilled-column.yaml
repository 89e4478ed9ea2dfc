datasets:
  orders:
    database: sales
    location: s3://lake/orders/
    sample: samples/orders
    partitions: {dt: {type: date}}
  t:
    database: sales
    location: s3://lake/t/
    like: orders
    columns: {channel: {type: string}}
  u:
    database: sales
    location: s3://lake/u/
    like: orders
    partitions: {year: {type: int}}
backfills:
  a: {from: orders, into: t, precision: ms}
  b: {from: orders, into: u, range: [2026-01-01, 2026-12-31], precision: ms}
