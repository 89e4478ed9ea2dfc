defaults:
  database: sales
datasets:
  customers:
    location: s3://acme-lake/sales/customers/
    sample: samples/customers.parquet
    redshift: {load: replace}
  orders:
    location: s3://acme-lake/sales/orders/
    sample: samples/orders
    partitions:
      dt: {type: date}
    redshift: {load: upsert, key: order_id, latest_by: updated_at, window: 7d, delete_when: op = 'D'}
  clicks:
    location: s3://acme-lake/sales/clicks/
    sample: samples/clicks
    partitions:
      dt: {type: date, format: yyyy/MM/dd/HH, layout: "{dt}/", range: [2026-01-01, NOW]}
    redshift: {load: append, window: 2d}
  # These two have no native table: one is registered from its first day, the other has none.
  history:
    location: s3://acme-lake/sales/history/
    sample: samples/clicks
    partitions:
      dt: {type: date, format: yyyy/MM/dd/HH, layout: "{dt}/", range: [2026-01-01, NOW]}
  recent:
    location: s3://acme-lake/sales/recent/
    sample: samples/clicks
    partitions:
      dt: {type: date, format: yyyy/MM/dd/HH, layout: "{dt}/", range: [NOW-1YEAR, NOW]}

views:
  order_totals: {schema: reports, sql: order_totals.sql}
  big_spenders: {schema: reports, sql: big_spenders.sql}
  everyone: {schema: reports, sql: everyone.sql, refresh: auto}

pipelines:
  nightly:
    schedule: "0 3 * * *"
    timezone: Asia/Tokyo
    run: [big_spenders, everyone, order_totals, orders, customers, clicks]
  # A view has one owner, so both pipelines have this one's state machine refresh order_totals.
  catalog:
    schedule: rate(6 hours)
    run: [history, recent, order_totals]
    notify: arn:aws:sns:${region}:${account}:on-call
