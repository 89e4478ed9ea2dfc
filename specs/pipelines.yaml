pipelines:
  # The order of the entries is derived.
  nightly:
    schedule: "0 3 * * *"
    timezone: America/New_York
    run: [orders, products, inventory, recent_orders]

  hourly:
    schedule: rate(1 hour)
    run: [page_views]
    timeout: 45m
    environments: [prod]

  # The support team's jobs are still on Data Pipeline, which needs a provisioned cluster.
  support:
    engine: data-pipeline
    schedule: "30 4 * * *"
    run: [call_center, page_views]
    environments: [dev]
