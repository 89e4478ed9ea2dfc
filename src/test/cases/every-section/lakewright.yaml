version: 1
name: acme                          # what we create is named acme-<env>-...
environments:
  prod:
    account: "111122223333"
    region: us-east-1
    governance: lake-formation      # default: iam
    redshift: {workgroup: analytics, database: dev}   # or cluster: NAME; role: ARN to use your own
    athena: {workgroup: primary, results: "s3://acme-prod-results/"}
    vars: {lake: acme-prod-lake}
    buckets:                        # optional: what an S3 URL cannot say (also account, region)
      acme-prod-lake: {kms_keys: ["arn:aws:kms:us-east-1:111122223333:key/0a1b2c3d-0000-4000-8000-000000000001"]}
    existing: {databases: [finance]}                  # optional: used, but owned elsewhere
