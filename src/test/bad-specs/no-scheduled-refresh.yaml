links:
  events: {s3_table: {bucket: their-tables, namespace: events}, auth: session}
views:
  v: {schema: reports, sql: v.sql}
pipelines:
  nightly: {schedule: "0 3 * * *", run: [v]}
