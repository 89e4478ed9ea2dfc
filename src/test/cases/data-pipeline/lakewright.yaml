version: 1
name: acme
environments:
  prod:
    account: "123456789012"
    region: us-east-1
    redshift: {cluster: warehouse, database: dev}
    athena: {workgroup: primary, results: "s3://acme-results/"}
    data_pipeline:
      user: loader
      logs: s3://acme-logs/data-pipeline/
      subnet: subnet-0123456789abcdef0
      security_groups: [sg-0123456789abcdef0, sg-0123456789abcdef1]
