datasets:
  orders:
    database: sales
    location: s3://acme-lake/sales/orders/
    sample: samples/orders
    columns:
      email: {pii: contact}
    partitions:
      dt: {type: date}
    redshift: {load: replace}

  customers:
    database: sales
    location: s3://acme-lake/sales/customers/
    sample: samples/customers.parquet
    columns:
      email: {pii: contact}
    redshift: {load: replace}

# The names sort against the order in which the views must be created.
views:
  best_days: {schema: reports, sql: best_days.sql, materialized: false}
  country_sales: {schema: reports, sql: country_sales.sql, dist_style: all, refresh: manual}
  daily_sales:
    schema: reports
    sql: daily_sales.sql
    refresh: auto
    dist_key: country
    sort_key: [sold_on, country]

pipelines:
  nightly:
    schedule: "0 3 * * *"
    run: [orders, customers, daily_sales]
