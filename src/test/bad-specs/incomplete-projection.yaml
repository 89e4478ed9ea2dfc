datasets:
  visits:
    database: sales
    location: s3://acme-lake/visits/
    sample: samples/visits
    partitions: {year: {range: [2026, 2030]}}
