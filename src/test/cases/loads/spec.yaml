# The four modes, by both routes.
defaults:
  database: sales
datasets:
  customers:
    location: s3://acme-lake/sales/customers/
    sample: samples/customers.parquet
    redshift: {load: replace}
  products:
    location: s3://acme-lake/sales/products/
    sample: samples/products.parquet
    redshift: {load: upsert, key: sku}
  orders:
    location: s3://acme-lake/sales/orders/
    sample: samples/orders
    partitions:
      dt: {type: date, range: [2026-01-01, NOW]}
    redshift:
      load: upsert
      key: [order_id]
      latest_by: updated_at
      window: 7d
      delete_when: op = 'D'
  balances:
    location: s3://acme-lake/sales/balances/
    sample: samples/orders
    redshift: {load: snapshot}
  visits:
    location: s3://acme-lake/sales/visits/
    sample: samples/visits
    redshift: {load: append, window: 2d}
  clicks:
    location: s3://acme-lake/sales/clicks/
    sample: samples/clicks
    partitions:
      dt: {type: date, format: yyyy/MM/dd/HH, layout: "{dt}/", range: [2026-01-01, NOW]}
    redshift: {load: append, window: 6h}
  stock:
    location: s3://acme-lake/sales/stock/
    sample: samples/products.parquet
    redshift: {load: replace, via: external}
