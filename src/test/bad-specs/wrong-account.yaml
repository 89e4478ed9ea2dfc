version: 1
name: acme
environments:
  prod:
    account: "123456789012"
    region: us-east-1
    redshift: {cluster: warehouse, role: "arn:aws:iam::444455556666:role/loader"}
