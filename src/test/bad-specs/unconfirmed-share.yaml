datasets:
  history:
    s3_table: {bucket: acme-tables, namespace: history}
    sample: samples/customers.parquet
readers:
  partner:
    account: "222233334444"
    read: [history]
