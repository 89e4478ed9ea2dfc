views:
  a: {schema: reports, sql: a.sql, materialized: false}
  b: {schema: reports, sql: b.sql, materialized: false}
  c: {schema: reports, sql: c.sql, materialized: false}
