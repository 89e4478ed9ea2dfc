datasets:
  scans:
    s3_table: {bucket: acme-tables, namespace: depot}
    sample: samples/scans.parquet
    sort_by: [scanned_on]
    compaction: {strategy: sort}
    snapshots: {max_age: 14d}

views:
  category_days:
    schema: reports
    sql: category_days.sql
    uses: [public.categories]
    refresh: auto
    dist_key: category_id
    sort_key: [scanned_on]

  category_parcels:
    schema: reports
    sql: category_parcels.sql
    dist_key: category_id

  category_summary:
    schema: reports
    sql: category_summary.sql
    uses: [public.categories]
    materialized: false

pipelines:
  weekly:
    schedule: "0 3 * * 0"
    run: [category_parcels]
