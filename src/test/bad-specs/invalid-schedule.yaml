datasets:
  customers:
    database: sales
    location: s3://acme-lake/customers/
    sample: samples/customers.parquet
    redshift: {load: replace}
pipelines:
  a: {schedule: "0 3 * *", run: [customers]}
  b: {schedule: "0 3 1 * mon", run: [customers]}
  c: {schedule: "cron(0 3 * * * *)", run: [customers]}
  d: {schedule: "0 25 * * *", run: [customers]}
  e: {schedule: "0 3 30 2 *", run: [customers]}
  f: {schedule: rate(2 weeks), run: [customers]}
