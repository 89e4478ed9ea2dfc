links:
  carrier:
    account: "444455556666"
    database: shipments
    environments: [prod]

  telemetry:
    s3_table: {bucket: harbor-telemetry, namespace: events}
    auth: session
