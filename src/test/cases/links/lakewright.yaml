version: 1
name: acme
environments:
  governed: {account: "123456789012", region: us-east-1, governance: lake-formation, redshift: {workgroup: analytics}}
  plain: {account: "111122223333", region: us-east-1, redshift: {cluster: warehouse}}
links:
  carrier: {account: "444455556666", database: shipments, locations: "s3://carrier-lake/shipments/"}
  events: {s3_table: {bucket: old-tables, namespace: events}, external_schema: old_events}
  audit: {s3_table: {bucket: old-tables, namespace: audit}, auth: session, environments: governed}
  abroad: {account: "444455556666", database: stores, region: eu-west-1, environments: governed}
