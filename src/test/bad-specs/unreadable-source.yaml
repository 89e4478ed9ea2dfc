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
  clicks:
    database: sales
    location: s3://lake/clicks/
    sample: samples/clicks
    partitions: {hour: {format: yyyy/MM/dd/HH, layout: "{hour}/"}}
  pages:
    database: sales
    location: s3://lake/pages/
    columns: {page: {type: string}}
backfills:
  a: {from: t, into: orders}
  b: {from: orders, into: orders}
  c: {from: clicks, into: pages}
