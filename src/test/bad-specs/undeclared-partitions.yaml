datasets:
  clicks:
    database: sales
    location: s3://acme-lake/clicks/
    sample: samples/clicks
