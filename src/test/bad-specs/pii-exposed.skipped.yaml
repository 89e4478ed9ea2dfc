datasets:
  customers:
    database: sales
    location: s3://acme-lake/customers/
    sample: samples/customers.parquet
    columns: {email: {pii: contact, skip: true}}
  copy:
    database: sales
    location: s3://acme-lake/copy/
    like: source
    columns: {name: {skip: true}}
  source:
    database: sales
    location: s3://acme-lake/source/
    sample: samples/customers.parquet
    columns: {name: {pii: true}}
readers:
  analysts:
    role: arn:aws:iam::${account}:role/analyst
    read: [customers, copy]
