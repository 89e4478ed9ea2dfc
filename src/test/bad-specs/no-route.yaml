datasets:
  customers:
    database: sales
    location: s3://acme-lake/customers/
    sample: samples/customers.parquet
    redshift: {load: replace}
views:
  names: {schema: reports, sql: names.sql, materialized: false}
links:
  far: {database: far, region: eu-west-1, locations: [s3://far-lake/]}
readers:
  analysts:
    role: arn:aws:iam::${account}:role/analyst
    read: [names]
  bi:
    redshift_users: [bi]
    read: [far]
  partner:
    account: "222233334444"
    read: [far, names]
