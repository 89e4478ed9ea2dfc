datasets:
  t:
    s3_table: {bucket: acme-tables, namespace: history}
    sample: samples/orders
    location: s3://lake/t/
    redshift: {load: replace}
  orders:
    database: sales
    location: s3://lake/orders/
    sample: samples/orders
    partitions: {dt: {type: date}}
    partition_by: [dt]
