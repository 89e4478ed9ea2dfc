datasets:
  orders:
    database: sales
    location: s3://acme-lake/orders/
    sample: samples/orders
    redshift:
      load: upsert
      key: order_id
      delete_when: op = 'D'; DROP TABLE orders
