datasets:
  customers:
    database: sales
    location: s3://acme-lake/customers/
