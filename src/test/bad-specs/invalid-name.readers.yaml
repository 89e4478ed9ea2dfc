datasets:
  customers:
    database: sales
    location: s3://acme-lake/customers/
    sample: samples/customers.parquet
readers:
  everyone:
    redshift_users: [PUBLIC]
    read: [customers]
  system:
    redshift_role: sys:superuser
    read: [customers]
