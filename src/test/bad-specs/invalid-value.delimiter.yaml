datasets:
  t:
    database: sales
    location: s3://lake/t/
    format: csv
    csv: {delimiter: '"'}
    columns: {id: {type: int}}
