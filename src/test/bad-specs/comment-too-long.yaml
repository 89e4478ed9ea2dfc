datasets:
  customers:
    database: sales
    location: s3://acme-lake/customers/
    sample: samples/customers.parquet
    columns:
      email:
        comment: >
          The address that receipts go to, which the buyer may change at any time.
          The address that receipts go to, which the buyer may change at any time.
          The address that receipts go to, which the buyer may change at any time.
          The address that receipts go to, which the buyer may change at any time.
