datasets:
  customers:
    database: sales
    location: s3://acme-lake/customers/
    sample: samples/customers.parquet
    columns: {email: {pii: contact}}
    redshift: {load: replace}
views:
  domains: {schema: reports, sql: domains.sql, materialized: false}
readers:
  analysts:
    redshift_role: analysts
    read: [domains]
