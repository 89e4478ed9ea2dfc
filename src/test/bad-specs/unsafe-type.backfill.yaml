datasets:
  orders:
    database: sales
    location: s3://lake/orders/
    sample: samples/orders
    partitions: {dt: {type: date}}
  t:
    database: sales
    location: s3://lake/t/
    columns: {order_id: {type: int}, total: {type: "decimal(12,1)"}}
backfills:
  b: {from: orders, into: t}
