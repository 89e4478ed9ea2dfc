datasets:
  customers:
    database: sales
    location: s3://acme-lake/customers/
    sample: samples/awkward/unsigned.parquet
    columns: {total: {type: bigint}, huge: {skip: true}}
