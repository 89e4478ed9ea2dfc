defaults: {database: web}
datasets:
  visits:
    location: s3://acme-lake/visits/
    sample: samples/visits
    partitions:
      year: {type: int, range: [2026, 2030]}
      month: {type: int, range: [1, 12]}
      day: {type: int, range: [1, 31]}
  regions:
    location: s3://acme-lake/regions/
    sample: samples/products.parquet
    layout: "{region}/{dt}/"
    partitions:
      region: {values: [eu, us east]}
      dt: {type: date, range: [NOW-3YEARS, NOW]}
