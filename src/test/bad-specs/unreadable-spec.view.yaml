views:
  absent: {schema: reports, sql: absent.sql, materialized: false}
