datasets:
  orders:
    database: sales
    location: s3://acme-lake/orders/
    sample: samples/orders
    partitions: {dt: {type: date}}
    redshift: {load: upsert, key: [order_id], latest_by: updated_at, delete_when: op = 'D'}
views:
  v: {schema: reports, sql: v.sql, materialized: false}
  w: {schema: reports, sql: w.sql, materialized: false, uses: [sales_analysts.orders]}
readers:
  analysts: {role: "arn:aws:iam::123456789012:role/analyst", redshift_role: analysts, read: [orders]}
