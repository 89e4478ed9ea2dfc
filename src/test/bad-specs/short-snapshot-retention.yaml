datasets:
  history:
    s3_table: {bucket: acme-tables, namespace: history}
    sample: samples/customers.parquet
views:
  weekly: {schema: reports, sql: weekly.sql}
  daily: {schema: reports, sql: daily.sql}
pipelines:
  sundays: {schedule: "0 3 * * 0", run: [weekly, daily]}
  nightly: {schedule: "0 4 * * *", run: [daily]}
