version: 1
name: acme
environments:
  prod:
    account: 12345678901
    region: us-east-1
