datasets:
  t:
    s3_table: {bucket: acme-tables, namespace: history}
    sample: samples/orders
    unreferenced_files: {expire_after: 7d}
  u:
    s3_table: {bucket: acme-tables, namespace: history}
    sample: samples/orders
    unreferenced_files: false
