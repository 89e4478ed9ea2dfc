datasets:
  orders:
    database: fresh
    location: s3://fresh-lake/orders/
    sample: samples/orders
    partitions:
      dt: {type: date}
    redshift: {schema: sales, load: replace}

  order_history:
    s3_table: {bucket: fresh-tables, namespace: fresh_history}
    like: orders

readers:
  partner: {account: "444455556666", read: [orders]}

pipelines:
  nightly: {schedule: "0 3 * * *", run: [orders]}
