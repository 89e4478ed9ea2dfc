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
    sample: samples/customers.parquet
    columns: {email: {pii: contact}}
readers:
  analysts:
    role: arn:aws:iam::${account}:role/analyst
    read: [customers]
  support:
    trust: ["arn:aws:iam::${account}:role/analyst"]
    read: [customers]
    sees_pii: [contact]
