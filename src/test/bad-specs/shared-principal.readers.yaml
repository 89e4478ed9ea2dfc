datasets:
  customers:
    database: sales
    location: s3://acme-lake/customers/
    sample: samples/customers.parquet
readers:
  a:
    role: arn:aws:iam::${account}:role/analyst
    redshift_role: analysts
    read: [customers]
  b:
    role: arn:aws:iam::${account}:role/team/Analyst
    read: [customers]
  c:
    redshift_role: Analysts
    read: [customers]
  d:
    redshift_users: [bi]
    read: [customers]
  e:
    redshift_role: others
    redshift_users: [bi]
    read: [customers]
  f:
    account: "222233334444"
    read: [customers]
  g:
    account: 2222-3333-4444
    read: [customers]
