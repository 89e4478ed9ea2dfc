# yaml-language-server: $schema=lakewright.schema.json
#
# An example that lists its columns. "lakewright add PATH" drafts real datasets from their files.
# To remove it, delete this file and records/datasets/example_events.json. Once merged, retire it.
datasets:
  example_events:
    database: example
    location: s3://${lake}/example/events/
    comment: One row for each event
    columns:
      event_id: {type: bigint, not_null: true}
      kind: {type: string, length: 64}
      email: {type: string, length: 256, pii: contact}
      happened_at: {type: timestamp}
    partitions:
      dt: {type: date}
    # Also a native Redshift table. A day's files may arrive up to three days late.
    redshift: {load: append, window: 3d}
