datasets:
  orders:
    database: sales
    location: s3://acme-lake/orders/
    sample: samples/awkward/widened
    redshift: {load: replace}
