datasets:
  orders:                           # files on S3: a Glue table, read by Athena and by an external schema
    database: sales                 # table: NAME when it differs from the key
    location: s3://${lake}/sales/orders/
    sample: samples/purchases       # a file or folder; key=value folders give the partition keys
    columns:                        # only what the sample cannot say
      email: {pii: contact, comment: Buyer's address}   # a class of your choosing, or true
      note: {length: 2048}          # also: type, not_null, skip, in_files: false
    partitions:                     # optional; a range turns on projection
      dt: {type: date, range: [2026-01-01, NOW]}        # other folders: format, and layout: "{dt}/"
    redshift:                       # optional: also a native table, and its load
      schema: sales
      load: upsert                  # or replace, append, snapshot
      key: [order_id]
      latest_by: updated_at         # or a list
      window: 7d

  order_history:                    # an Iceberg table in S3 Tables
    s3_table: {bucket: acme-tables, namespace: history}
    like: orders                    # or sample
    partition_by: [day(ordered_at)]
    sort_by: [customer_id]
    compaction: {strategy: sort, target_mb: 256}
    snapshots: {keep: 10, max_age: 30d}

links:                              # databases that someone else defines
  partner: {account: "444455556666", database: shipments, environments: [prod]}
  legacy: {s3_table: {bucket: old-tables, namespace: events}, auth: session}   # default auth: role

views:                              # materialized unless materialized: false
  daily_sales: {schema: reports, sql: daily_sales.sql, refresh: auto}   # uses: [public.t] names tables that are not ours

backfills:
  orders_2026:
    from: orders
    into: order_history
    range: [2026-01-01, 2026-12-31] # both days included; or window: for a pipeline
    key: [order_id]
    precision: ms                   # accepts that Athena rounds microseconds; also: by, lag, select

readers:
  analysts:
    role: arn:aws:iam::${account}:role/analyst   # exists; or trust: [ARN] to create one; or account: ID to share
    redshift_role: analysts         # also: redshift_users
    read: [orders, order_history, daily_sales]   # sales.* names a whole database
    sees_pii: []                    # the default; a list of classes, or true

pipelines:
  nightly:
    schedule: "0 3 * * *"
    run: [orders, daily_sales]
    engine: step-functions          # the default; or data-pipeline
