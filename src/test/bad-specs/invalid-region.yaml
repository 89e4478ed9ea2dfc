version: 1
name: acme
environments:
  prod:
    account: "123456789012"
    region: us-east1
