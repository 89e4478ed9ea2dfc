defaults: {database: crm, sample: samples/customers.parquet}

datasets:
  customers: {location: "s3://2027.grown.lake/customers/"}
  drafts: {location: "s3://grown-work/drafts $1/"}
  former: {location: "s3://grown-old/former/"}
  referred: {location: "s3://partner-lake/referred/"}

  history:
    s3_table: {bucket: grown-tables, namespace: archive}
