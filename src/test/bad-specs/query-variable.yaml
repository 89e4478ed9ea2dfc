views:
  v: {schema: reports, sql: v.sql, materialized: false}
