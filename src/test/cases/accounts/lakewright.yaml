# Other partitions, another account's bucket, and things that exist already.
version: 1
name: acme
environments:
  china:
    account: 012345678901
    region: cn-north-1
    redshift: {workgroup: analytics}
    permissions_boundary: arn:${partition}:iam::${account}:policy/boundary
    tags: {team: data, cost centre: "4100"}
    buckets:
      acme-china: {kms_keys: "arn:aws-cn:kms:cn-north-1:012345678901:key/0a1b2c3d-0000-4000-8000-000000000001"}
  gov:
    account: 1111-2222-3333
    region: us-gov-west-1
    redshift: {cluster: warehouse, role: "arn:aws-us-gov:iam::111122223333:role/platform/loader"}
    existing: {databases: sales}
    buckets:
      acme-gov:
        account: "444455556666"
        kms_keys: arn:aws-us-gov:kms:us-gov-west-1:444455556666:key/0a1b2c3d-0000-4000-8000-000000000002
  lake: {account: "123456789012", region: eu-west-1}
datasets:
  customers:
    database: sales
    location: s3://acme-${env}/sales/customers
    sample: samples/customers.parquet
    redshift: {load: replace}
