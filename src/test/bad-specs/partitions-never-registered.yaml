datasets:
  orders:
    database: sales
    location: s3://acme-lake/orders/
    sample: samples/orders
    partitions:
      dt: {type: date}
views:
  totals: {schema: reports, sql: totals.sql, materialized: false}
