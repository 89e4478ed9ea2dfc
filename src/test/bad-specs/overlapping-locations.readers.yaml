datasets:
  customers:
    database: sales
    location: s3://acme-lake/customers/
    sample: samples/customers.parquet
links:
  all: {database: other, locations: [s3://acme-lake/]}
readers:
  a:
    role: arn:aws:iam::${account}:role/analyst
    read: [all]
  b:
    trust: ["999900001111"]
    athena: {results: "s3://acme-results/"}
    read: [customers]
  c:
    trust: ["999900001111"]
    athena: {results: "s3://acme-lake/customers/results/"}
    read: [customers]
