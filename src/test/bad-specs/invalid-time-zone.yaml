datasets:
  customers:
    database: sales
    location: s3://acme-lake/customers/
    sample: samples/customers.parquet
    redshift: {load: replace}
pipelines:
  nightly: {schedule: "0 3 * * *", timezone: Europe/Berln, run: [customers]}
