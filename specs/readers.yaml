readers:
  # People who query with Athena and in Redshift. They never see a buyer's address.
  analysts:
    role: arn:aws:iam::${account}:role/analyst
    redshift_role: analysts
    read: [sales.*, page_views, carrier]
    environments: [prod]

  # A BI tool's database user. In dev, where IAM cannot hide a column, it gets orders only as a
  # native table.
  dashboards:
    redshift_users: [dashboards]
    read: [orders, products, inventory]

  # The helpdesk's service writes to buyers, so it is cleared for their addresses.
  helpdesk:
    trust: ["arn:aws:iam::777788889999:role/helpdesk-sync"]
    external_id: harbor-${env}
    read: [orders, call_center]
    sees_pii: [contact]

  # A supplier plans its deliveries from our stock.
  supplier:
    account: "222233334444"
    role: arn:aws:iam::222233334444:role/planning
    read: [products, inventory]
