datasets:
  customers:
    database: sales
    location: s3://acme-lake/customers/
    sample: samples/awkward/cases.parquet
    columns: {userId: {skip: true}, userid: {skip: true}}
