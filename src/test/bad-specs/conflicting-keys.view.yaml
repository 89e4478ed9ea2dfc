views:
  v: {schema: reports, sql: v.sql, materialized: false, refresh: auto, sort_key: [a]}
