datasets:
  orders:
    database: sales
    location: s3://acme-lake/sales/orders/
    sample: samples/orders
    partitions:
      dt: {type: date}
  by_day:
    database: sales
    location: s3://acme-lake/sales/by_day/
    columns:
      order_id: {type: bigint}
      ordered_at: {type: timestamp}
    partitions:
      dt: {type: date}
    redshift: {load: append, window: 3d}
  by_month:
    s3_table: {bucket: acme-tables, namespace: history}
    like: by_day
    partition_by: [month(ordered_at), "bucket(16, order_id)"]
  by_year:
    s3_table: {bucket: acme-tables, namespace: history}
    like: orders
    partition_by: [year(ordered_at), "bucket(40, order_id)"]

backfills:
  to_days: {from: orders, into: by_day, by: dt, window: 130d, precision: ms}
  a_to_months: {from: by_day, into: by_month, key: order_id, window: 400d, precision: ms}
  to_years: {from: orders, into: by_year, key: order_id, window: 1000d, precision: ms}
  to_years_again: {from: orders, into: by_year, key: order_id, window: 2d, precision: ms}

pipelines:
  nightly:
    schedule: "0 3 * * *"
    run: [by_day, a_to_months, to_years_again, to_years, to_days]
    environments: [prod]
  legacy:
    engine: data-pipeline
    schedule: "0 3 * * *"
    run: [by_day, a_to_months, to_years_again, to_years, to_days]
    environments: [old]

environments:
  old:
    account: "111122223333"
    region: eu-west-1
    governance: lake-formation
    redshift: {cluster: warehouse}
    athena: {results: "s3://acme-old-results/"}
    data_pipeline:
      user: loader
      logs: s3://acme-logs/
      subnet: subnet-0123456789abcdef0
      security_groups: sg-0123456789abcdef0
      image: ami-0123456789abcdef0
