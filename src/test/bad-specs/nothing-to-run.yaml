datasets:
  customers:
    database: sales
    location: s3://acme-lake/customers/
    sample: samples/customers.parquet
pipelines:
  empty: {schedule: "0 3 * * *", run: []}
  nightly: {schedule: "0 3 * * *", run: [customers]}
