datasets:
  orders:
    database: sales
    location: s3://lake/orders/
    sample: samples/orders
    partitions: {dt: {type: date}}
  t:
    s3_table: {bucket: acme-tables, namespace: history}
    like: orders
    partition_by: [day(ordered_at)]
backfills:
  a:
    from: orders
    into: t
    range: [2026-01-01, 2026-12-31]
    precision: ms
    select:
      email: (SELECT max(email) FROM crm.people)
      status: upper(status)); DROP TABLE t
      op: op -- as it is
      total: sum(total)
      updated_at: ‘2026-01-01’
      customer_id: customer_id, 2
      dt: "'2026"
  b: {from: orders, into: t, range: [2026-01-01, 2026-12-31], precision: ms, select: {ordered_at: "coalesce(ordered_at, now())"}}
