datasets:
  customers: {database: sales, location: s3://${lake}/customers/}
