datasets:
  t:
    s3_table: {bucket: acme-tables, namespace: history}
    sample: samples/orders
    partition_by: [week(ordered_at), bucket(order_id), day(status), day(ordered_at), month(ordered_at), "truncate(0, op)", year(orderd_at)]
