retired:
  customers: {}
