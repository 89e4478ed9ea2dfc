datasets:
  t:
    s3_table: {bucket: acme-tables, namespace: history}
    sample: samples/products.parquet
    sort_by: [tags, sku, SKU desc]
