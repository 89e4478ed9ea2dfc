datasets:
  customers:
    database: sales
    location: s3://acme-lake/customers/
    sample: samples/customers.parquet
    redshift: {load: merge, window: soon}
    columns: {email: {length: 70000}}
    comment: {text: Buyers}
