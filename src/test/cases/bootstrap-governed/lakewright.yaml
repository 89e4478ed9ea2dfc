version: 1
name: grown
environments:
  prod:
    account: "111122223333"
    region: eu-west-1
    governance: lake-formation
    redshift: {workgroup: analytics}
    athena: {workgroup: etl, results: "s3://grown-work/results/"}
    permissions_boundary: arn:aws:iam::${account}:policy/boundary
    tags: {team: data}
    buckets:
      grown-work:
        kms_keys: ["arn:aws:kms:eu-west-1:111122223333:key/0a1b2c3d-0000-4000-8000-000000000001"]
      partner-lake: {account: "444455556666"}
    bootstrap:
      existing_buckets: [grown-old]
      versioning: false
      deployer: arn:aws:iam::${account}:role/ci/deploy
