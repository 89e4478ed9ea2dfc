version: 1
name: acme
environments:
  prod:
    account: "123456789012"
    region: us-east-1
    redshift: {cluster: warehouse}
datasets:
  orders:
    database: sales
    location: s3://acme-lake/orders/
    sample: samples/orders
    redshift: {load: snapshot}
