datasets:
  customers:
    database: sales
    location: s3://acme-lake/customers/
    sample: samples/customers.parquet
    columns:
      email: {pii: contact}
    redshift: {load: replace}
  clicks:
    database: sales
    location: s3://acme-lake/a*b?c$/
    columns:
      page: {type: string}
  click_history:
    s3_table: {bucket: acme-tables, namespace: history}
    like: clicks

links:
  carrier: {account: "444455556666", database: shipments, locations: [s3://carrier-lake/shipments/]}

readers:
  # IAM cannot hide the addresses, so customers is readable only as a native table.
  analysts:
    role: arn:aws:iam::${account}:role/analyst
    attach: false
    redshift_role: analysts
    read: [sales.*, click_history, carrier]
  partner:
    account: "222233334444"
    role: arn:aws:iam::222233334444:role/planning
    read: [clicks]
