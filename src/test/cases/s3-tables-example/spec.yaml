datasets:
  orders:
    database: sales
    location: s3://acme-lake/sales/orders/
    sample: samples/orders
    partitions:
      dt: {type: date, range: [2026-01-01, NOW]}

  order_history:
    s3_table: {bucket: acme-tables, namespace: history}
    like: orders
    partition_by: [day(ordered_at)]
    sort_by: [customer_id]
    compaction: {strategy: sort, target_mb: 256}
    snapshots: {keep: 10, max_age: 30d}

links:
  telemetry:
    s3_table: {bucket: acme-telemetry, namespace: events}
    auth: session

backfills:
  orders_2026:
    from: orders
    into: order_history
    range: [2026-01-01, 2026-12-31]
    key: [order_id]
    latest_by: updated_at
    precision: ms

views:
  daily_orders: {schema: reports, sql: daily_orders.sql, refresh: auto}

readers:
  dashboards:
    redshift_role: dashboards
    read: [order_history, daily_orders]
