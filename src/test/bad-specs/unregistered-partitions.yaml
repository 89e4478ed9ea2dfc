datasets:
  customers:
    database: sales
    location: s3://acme-lake/customers/
    sample: samples/customers.parquet
    layout: "{country}/"
    redshift: {load: replace}
