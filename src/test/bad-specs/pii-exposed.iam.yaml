datasets:
  customers:
    database: sales
    location: s3://acme-lake/customers/
    sample: samples/customers.parquet
    columns: {email: {pii: contact}}
readers:
  analysts:
    role: arn:aws:iam::${account}:role/analyst
    read: [customers]
  partner:
    account: "222233334444"
    read: [sales.*]
