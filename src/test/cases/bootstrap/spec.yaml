datasets:
  orders:
    database: fresh
    location: s3://fresh-lake/orders/
    sample: samples/orders
    partitions:
      dt: {type: date}
    redshift: {schema: sales, load: append}

  order_history:
    s3_table: {bucket: fresh-tables, namespace: fresh_history}
    like: orders
