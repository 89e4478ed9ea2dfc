version: 1
name: acme
environments:
  prod:
    account: "123456789012"
    region: us-east-1
    buckets:
      acme-lake: {kms_keys: alias/lake}
