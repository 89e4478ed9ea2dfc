links:
  carrier: {account: "444455556666", database: shipments}
