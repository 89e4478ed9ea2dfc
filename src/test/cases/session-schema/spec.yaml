datasets:
  customers:
    s3_table: {bucket: acme-tables, namespace: history}
    sample: samples/customers.parquet
    session_schema: true
readers:
  analysts:
    role: arn:aws:iam::${account}:role/analyst
    read: [customers]
