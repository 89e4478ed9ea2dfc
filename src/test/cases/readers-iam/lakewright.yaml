version: 1
name: acme
environments:
  prod:
    account: "123456789012"
    region: us-east-1
    redshift: {cluster: warehouse, database: dev}
    athena: {workgroup: primary, results: "s3://acme-results/"}
    buckets:
      acme-lake: {kms_keys: ["arn:aws:kms:us-east-1:123456789012:key/lake"]}
      acme-tables: {kms_keys: ["arn:aws:kms:us-east-1:123456789012:key/tables"]}
      carrier-lake: {account: "444455556666"}
