views:
  # Redshift keeps this one fresh by itself, as it reads only a native table.
  daily_sales:
    schema: reports
    sql: reports/daily_sales.sql
    refresh: auto
    dist_style: all
    sort_key: [sold_on]

  # The history of stock is in files on S3, so a pipeline refreshes it.
  daily_stock:
    schema: reports
    sql: reports/daily_stock.sql
    dist_key: sku
    sort_key: [counted_on]

  stock_value:
    schema: reports
    sql: reports/stock_value.sql
    materialized: false

pipelines:
  reports:
    schedule: "0 6 * * *"
    timezone: America/New_York
    run: [daily_stock]
