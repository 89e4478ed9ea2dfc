datasets:
  customers:
    database: sales
    location: s3://acme-lake/customers/
    sample: samples/customers.parquet
readers:
  anyone:
    trust: ["*", "arn:aws:iam::999900001111:role/*"]
    read: [customers]
  service:
    role: arn:aws:iam::${account}:role/aws-service-role/redshift.amazonaws.com/Linked
    read: [customers]
