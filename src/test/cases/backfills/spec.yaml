defaults: {database: lake}

datasets:
  orders:
    location: s3://acme-lake/orders/
    sample: samples/orders
    partitions:
      dt: {type: date}
    redshift: {load: upsert, key: [order_id], latest_by: updated_at, window: 7d}
  order_history:
    s3_table: {bucket: acme-tables, namespace: history}
    like: orders
    partition_by: [day(ordered_at), bucket(16, customer_id)]

  clicks:
    location: s3://acme-lake/clicks/
    sample: samples/clicks
    partitions:
      hour: {format: yyyy/MM/dd/HH, layout: "{hour}/", range: [2026-01-01, NOW]}
  click_hours:
    location: s3://acme-lake/click_hours/
    columns: {page: {type: string}}
    partitions:
      hour: {format: yyyy-MM-dd-HH, range: [2026-01-01, NOW]}
      shard: {type: int, range: [0, 4]}

  customers: {location: s3://acme-lake/customers/, sample: samples/customers.parquet}
  customers_by_country:
    s3_table: {bucket: acme-tables, namespace: history}
    like: customers
    partition_by: ["truncate(1, country)"]

backfills:
  # Merges 6 days at a time, newest by the load's latest_by, from nearby folders only.
  late_orders: {from: orders, into: order_history, window: 7d, lag: 36h, key: order_id, precision: ms}

  # 120 partitions a day, so each day takes two statements.
  hourly_clicks:
    from: clicks
    into: click_hours
    range: [2026-02-28, 2026-03-01]
    select: {shard: customer_id % 5}

  all_customers: {from: customers, into: customers_by_country, cardinality: {country: 26}}
