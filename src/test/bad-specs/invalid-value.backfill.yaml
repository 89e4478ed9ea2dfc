datasets:
  orders:
    database: sales
    location: s3://lake/orders/
    sample: samples/orders
    partitions: {dt: {type: date}}
  t:
    s3_table: {bucket: acme-tables, namespace: history}
    like: orders
    partition_by: [customer_id]
backfills:
  b: {from: orders, into: t, values: {customer_id: [1, two]}, precision: ms}
