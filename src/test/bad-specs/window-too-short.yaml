datasets:
  orders:
    database: sales
    location: s3://acme-lake/orders/
    sample: samples/orders
    partitions:
      dt: {type: date}
    redshift: {load: append, window: 2d}
pipelines:
  weekdays: {schedule: "0 3 * * 1-5", run: [orders]}
