datasets:
  orders:
    database: sales
    location: s3://acme-lake/sales/orders/
    sample: samples/orders
    columns:
      email: {pii: contact, comment: Buyer's address}
    partitions:
      dt: {type: date}

  order_history:
    s3_table: {bucket: acme-tables, namespace: history}
    like: orders
    comment: Every order
    columns:
      order_id: {not_null: true}
    partition_by: [days(Ordered_At), bucket(customer_id, 16), "truncate(2, status)", op]
    sort_by: [customer_id, ordered_at DESC, total nulls last]
    compaction: {strategy: z-order, target_mb: 256}
    snapshots: {keep: 10, max_age: 30d}
    unreferenced_files: {expire_after: 1w}

  catalogue:
    s3_table: {bucket: acme-tables, namespace: reference}
    sample: samples/products.parquet
    compaction: false
    snapshots: {expire: false}
