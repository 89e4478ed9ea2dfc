defaults:
  database: sales

datasets:
  # Change capture from the shop's database, one folder a day.
  orders:
    location: s3://${lake}/sales/orders/
    sample: samples/orders
    comment: One row for each change to an order
    columns:
      email: {pii: contact, comment: Buyer's address}
      note: {length: 2048}
    partitions:
      dt: {type: date, range: [2026-01-01, NOW]}
    redshift:
      load: upsert
      key: [order_id]
      latest_by: updated_at
      delete_when: op = 'D'
      window: 7d
      dist_key: customer_id
      sort_key: [ordered_at]

  # The whole catalogue, exported anew each night.
  products:
    location: s3://${lake}/sales/products/
    sample: samples/products.parquet
    columns:
      sku: {length: 32, not_null: true}
    redshift: {load: replace, dist_style: all}

  # A full count of the warehouses each day.
  inventory:
    location: s3://${lake}/sales/inventory/
    sample: samples/inventory
    partitions:
      counted_on: {type: date}
    redshift: {load: snapshot}
