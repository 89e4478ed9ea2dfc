datasets:
  t:
    s3_table: {bucket: acme-tables, namespace: history}
    sample: samples/orders
    snapshots: {max_age: 90m}
    unreferenced_files: {delete_after: 36h}
