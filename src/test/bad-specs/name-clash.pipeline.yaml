datasets:
  customers:
    database: sales
    location: s3://acme-lake/customers/
    sample: samples/customers.parquet
    redshift: {load: replace}
pipelines:
  night-load: {schedule: "0 3 * * *", run: [customers]}
  night_load: {schedule: "0 4 * * *", run: [customers]}
