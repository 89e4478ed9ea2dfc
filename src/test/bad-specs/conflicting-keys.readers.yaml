datasets:
  customers:
    database: sales
    location: s3://acme-lake/customers/
    sample: samples/customers.parquet
readers:
  both:
    role: arn:aws:iam::${account}:role/analyst
    trust: ["999900001111"]
    read: [customers]
  share:
    account: "222233334444"
    redshift_role: partner
    read: [customers]
  warehouse:
    redshift_role: analysts
    attach: false
    external_id: abc
    athena: {workgroup: mine}
    read: [customers]
