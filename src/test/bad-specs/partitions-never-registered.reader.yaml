datasets:
  orders:
    database: sales
    location: s3://acme-lake/orders/
    sample: samples/orders
    partitions:
      dt: {type: date}
readers:
  analysts: {redshift_role: analysts, read: [sales.*]}
