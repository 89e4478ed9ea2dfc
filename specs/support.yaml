datasets:
  # The table has 31 columns and the files only the first 29.
  call_center:
    database: support
    location: s3://${lake}/support/call_center/
    sample: samples/call_center.parquet
    columns:
      cc_call_center_sk: {not_null: true}
      cc_call_center_id: {not_null: true, length: 100}
      cc_state: {type: char(2)}
      cc_gmt_offset: {type: "decimal(5,2)", in_files: false}
      cc_tax_percentage: {type: "decimal(5,2)", in_files: false}
    redshift:
      load: replace
      dist_style: all
      encodings: true
      owner: awsuser
