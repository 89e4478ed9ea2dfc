defaults: {database: sales}
datasets:
  one: {location: s3://acme-lake/one/, like: two}
  two: {location: s3://acme-lake/two/, like: one}
