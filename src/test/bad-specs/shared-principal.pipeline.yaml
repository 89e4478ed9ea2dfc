datasets:
  customers:
    database: sales
    location: s3://acme-lake/customers/
    sample: samples/customers.parquet
    redshift: {load: replace}
pipelines:
  nightly: {schedule: "0 3 * * *", run: [customers]}
readers:
  analysts:
    role: arn:aws:iam::${account}:role/acme-prod-copy
    read: [customers]
  bi:
    redshift_users: ["IAMR:acme-prod-pipeline-nightly"]
    read: [customers]
