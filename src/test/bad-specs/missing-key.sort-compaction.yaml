datasets:
  t:
    s3_table: {bucket: acme-tables, namespace: history}
    sample: samples/orders
    compaction: {strategy: sort}
