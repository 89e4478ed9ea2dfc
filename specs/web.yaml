datasets:
  # Firehose writes folders such as 2026/01/01/00/.
  page_views:
    database: web
    location: s3://${lake}/web/page_views/
    sample: samples/page_views
    partitions:
      hour: {format: yyyy/MM/dd/HH, layout: "{hour}/", range: [2026-01-01, NOW]}
    redshift: {load: append, window: 2d, sort_key: [viewed_at]}
