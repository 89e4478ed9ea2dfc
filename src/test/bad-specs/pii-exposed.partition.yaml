version: 1
name: acme
environments:
  prod:
    account: "123456789012"
    region: us-east-1
    governance: lake-formation
    athena: {results: "s3://acme-results/"}
datasets:
  customers:
    database: sales
    location: s3://acme-lake/customers/
    sample: samples/orders
    columns: {dt: {pii: birthday}}
  history:
    s3_table: {bucket: acme-tables, namespace: history}
    like: customers
    partition_by: ["bucket(8, dt)"]
readers:
  analysts:
    role: arn:aws:iam::${account}:role/analyst
    read: [customers, history]
