version: 1
name: acme
environments:
  prod:
    account: "123456789012"
    region: us-east-1
    redshift: {cluster: warehouse}
    athena: {results: "s3://acme-results/"}
    data_pipeline: {user: loader, logs: "s3://acme-logs/", subnet: subnet-0123456789abcdef0, security_groups: [sg-0123456789abcdef0]}
defaults: {database: sales, sample: samples/orders, redshift: {load: snapshot}}
datasets:
  d0: {location: "s3://acme-lake/d0/"}
  d1: {location: "s3://acme-lake/d1/"}
  d2: {location: "s3://acme-lake/d2/"}
  d3: {location: "s3://acme-lake/d3/"}
  d4: {location: "s3://acme-lake/d4/"}
  d5: {location: "s3://acme-lake/d5/"}
  d6: {location: "s3://acme-lake/d6/"}
  d7: {location: "s3://acme-lake/d7/"}
  d8: {location: "s3://acme-lake/d8/"}
  d9: {location: "s3://acme-lake/d9/"}
  d10: {location: "s3://acme-lake/d10/"}
  d11: {location: "s3://acme-lake/d11/"}
  d12: {location: "s3://acme-lake/d12/"}
  d13: {location: "s3://acme-lake/d13/"}
  d14: {location: "s3://acme-lake/d14/"}
  d15: {location: "s3://acme-lake/d15/"}
  d16: {location: "s3://acme-lake/d16/"}
  d17: {location: "s3://acme-lake/d17/"}
  d18: {location: "s3://acme-lake/d18/"}
  d19: {location: "s3://acme-lake/d19/"}
  d20: {location: "s3://acme-lake/d20/"}
  d21: {location: "s3://acme-lake/d21/"}
  d22: {location: "s3://acme-lake/d22/"}
  d23: {location: "s3://acme-lake/d23/"}
  d24: {location: "s3://acme-lake/d24/"}
  d25: {location: "s3://acme-lake/d25/"}
  d26: {location: "s3://acme-lake/d26/"}
  d27: {location: "s3://acme-lake/d27/"}
  d28: {location: "s3://acme-lake/d28/"}
  d29: {location: "s3://acme-lake/d29/"}
  d30: {location: "s3://acme-lake/d30/"}
  d31: {location: "s3://acme-lake/d31/"}
  d32: {location: "s3://acme-lake/d32/"}
  d33: {location: "s3://acme-lake/d33/"}
  d34: {location: "s3://acme-lake/d34/"}
  d35: {location: "s3://acme-lake/d35/"}
  d36: {location: "s3://acme-lake/d36/"}
  d37: {location: "s3://acme-lake/d37/"}
  d38: {location: "s3://acme-lake/d38/"}
  d39: {location: "s3://acme-lake/d39/"}
  d40: {location: "s3://acme-lake/d40/"}
  d41: {location: "s3://acme-lake/d41/"}
  d42: {location: "s3://acme-lake/d42/"}
  d43: {location: "s3://acme-lake/d43/"}
  d44: {location: "s3://acme-lake/d44/"}
  d45: {location: "s3://acme-lake/d45/"}
  d46: {location: "s3://acme-lake/d46/"}
  d47: {location: "s3://acme-lake/d47/"}
pipelines:
  nightly:
    engine: data-pipeline
    schedule: "0 3 * * *"
    run: [d0, d1, d2, d3, d4, d5, d6, d7, d8, d9, d10, d11, d12, d13, d14, d15, d16, d17, d18, d19, d20, d21, d22, d23, d24, d25, d26, d27, d28, d29, d30, d31, d32, d33, d34, d35, d36, d37, d38, d39, d40, d41, d42, d43, d44, d45, d46, d47]
