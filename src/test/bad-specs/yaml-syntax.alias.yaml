datasets:
  customers: *usual
