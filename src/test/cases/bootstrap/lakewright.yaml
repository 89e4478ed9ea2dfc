version: 1
name: Fresh_Start
environments:
  dev:
    account: "123456789012"
    region: us-east-1
    redshift: {cluster: warehouse}
    bootstrap: true
