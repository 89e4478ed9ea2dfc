datasets:
  orders:
    database: sales
    location: s3://acme-lake/orders/
    sample: samples/orders
    layout: "dt={dt}/"
    partitions: {day: {type: date}}
