views:
  comma: {schema: reports, sql: comma.sql, materialized: false}
  two: {schema: reports, sql: two.sql, materialized: false}
  open: {schema: reports, sql: open.sql, materialized: false}
  create: {schema: reports, sql: create.sql, materialized: false}
  placeholder: {schema: reports, sql: placeholder.sql, materialized: false}
  variable: {schema: reports, sql: variable.sql, materialized: false}
  inline: {schema: reports, sql: SELECT a FROM public.t}
