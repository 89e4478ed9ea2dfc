datasets:
  customers:
    database: sales
    location: s3://acme-lake/customers/
    sample: samples/customers.parquet
    columns:
      fee: {type: decimal(12,2), in_files: false}
      email: {comment: Personal, or work}
      name: {length:100}
