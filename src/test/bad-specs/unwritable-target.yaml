datasets:
  orders:
    database: sales
    location: s3://lake/orders/
    sample: samples/orders
    partitions: {dt: {type: date}}
  csv:
    database: sales
    location: s3://lake/csv/
    format: csv
    columns: {op: {type: string}}
  laid_out:
    database: sales
    location: s3://lake/laid_out/
    like: orders
    partitions: {dt: {type: date, layout: "{dt}/"}}
  padded:
    database: sales
    location: s3://lake/padded/
    like: orders
    partitions: {shard: {type: int, range: [0, 15], digits: 2}}
  copied:
    database: sales
    location: s3://lake/copied/
    sample: samples/customers.parquet
    redshift: {load: replace}
backfills:
  to_csv: {from: orders, into: csv}
  to_laid_out: {from: orders, into: laid_out}
  to_padded: {from: orders, into: padded}
  to_copied: {from: orders, into: copied}
