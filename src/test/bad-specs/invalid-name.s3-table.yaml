datasets:
  order-history:
    s3_table: {bucket: acme-tables, namespace: history}
    sample: samples/orders
