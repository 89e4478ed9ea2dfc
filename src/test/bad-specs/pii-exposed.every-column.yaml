version: 1
name: acme
environments:
  prod:
    account: "123456789012"
    region: us-east-1
    governance: lake-formation
    athena: {results: "s3://acme-results/"}
    redshift: {cluster: warehouse}
datasets:
  emails:
    database: sales
    location: s3://acme-lake/emails/
    columns: {email: {type: string, pii: true}}
    redshift: {load: replace}
readers:
  analysts:
    role: arn:aws:iam::${account}:role/analyst
    redshift_role: analysts
    read: [emails]
