datasets:
  trades_csv:
    database: market
    location: s3://acme-lake/raw/trades/
    format: csv
    columns:
      symbol: {type: string}
      traded_at: {type: timestamp}
      cents: {type: bigint}

  trades:
    database: market
    location: s3://acme-lake/trades/
    columns:
      symbol: {type: string}
      traded_at: {type: timestamp}
      price: {type: "decimal(12,2)"}
    partitions:
      dt: {type: date}

backfills:
  trades_2025:
    from: trades_csv
    into: trades
    range: [2025-01-01, 2025-12-31]
    by: traded_at
    select:
      price: cents * DECIMAL '0.01'
    precision: ms
