datasets:
  orders:
    database: sales
    location: s3://acme-lake/orders/
    sample: samples/orders
    redshift: {load: replace, via: copy}
