# Harbor Outfitters, an imaginary online shop: a cluster in dev, Serverless in prod.
version: 1
name: harbor

environments:
  dev:
    account: "123456789012"
    region: us-east-1
    redshift: {cluster: harbor-dev, database: analytics}
    athena: {workgroup: primary, results: "s3://harbor-dev-results/"}
    vars: {lake: harbor-dev-lake}
    data_pipeline:
      user: loader
      logs: s3://harbor-dev-logs/data-pipeline/
      subnet: subnet-0a1b2c3d4e5f60001
      security_groups: [sg-0a1b2c3d4e5f60002]
    tags: {team: data-platform}

  prod:
    account: "111122223333"
    region: us-east-1
    governance: lake-formation
    redshift: {workgroup: analytics, database: analytics}
    athena: {workgroup: primary, results: "s3://harbor-prod-results/"}
    vars: {lake: harbor-prod-lake}
    buckets:
      harbor-prod-lake:
        kms_keys: ["arn:aws:kms:us-east-1:111122223333:key/0a1b2c3d-0000-4000-8000-000000000001"]
    existing: {databases: [support]}
    permissions_boundary: arn:aws:iam::${account}:policy/platform-boundary
    tags: {team: data-platform}
