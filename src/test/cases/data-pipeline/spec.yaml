defaults:
  database: sales
datasets:
  customers:
    location: s3://acme-lake/sales/customers/
    sample: samples/customers.parquet
    redshift: {load: replace, owner: loader}
  orders:
    location: "s3://acme-lake/sales/#{orders}/"
    sample: samples/orders
    partitions:
      dt: {type: date}
    redshift: {load: upsert, key: order_id, latest_by: updated_at, window: 7d}
  history:
    location: s3://acme-lake/sales/history/
    sample: samples/clicks
    partitions:
      dt: {type: date, format: yyyy/MM/dd/HH, layout: "{dt}/", range: [2028-02-27, NOW]}

views:
  order_totals: {schema: reports, sql: order_totals.sql}

pipelines:
  weekly:
    engine: data-pipeline
    schedule: "30 2 * * mon"
    run: [order_totals, orders, customers, history]
  quarterly:
    engine: data-pipeline
    schedule: "0 6 2 */3 *"
    run: [customers]
    notify: arn:aws:sns:${region}:${account}:on-call
