version: 1
name: acme
environments:
  dev: {account: "123456789012", region: us-east-1, athena: {workgroup: etl}, bootstrap: true}
  test: {account: "123456789012", region: us-east-1, athena: {workgroup: etl}, bootstrap: true}
datasets:
  customers: {database: "crm_${env}", location: "s3://acme-lake/${env}/", sample: samples/customers.parquet}
  history: {s3_table: {bucket: "acme-${env}", namespace: crm}, like: customers}
