datasets:
  customers:
    database: sales
    location: s3://acme-lake/customers/
    sample: samples/customers.parquet
    columns:
      name: {pii: identity}
      email: {pii: [contact, identity]}
    redshift: {load: replace}
  customer_history:
    s3_table: {bucket: acme-tables, namespace: history}
    like: customers

links:
  carrier: {account: "444455556666", database: shipments}

views:
  countries: {schema: reports, sql: countries.sql, refresh: manual}

readers:
  analysts:
    role: arn:aws:iam::${account}:role/teams/analyst
    redshift_role: analysts
    redshift_users: ["IAMR:analyst", carol]
    read: [sales.*, history.*, carrier, countries]
  auditors:
    trust: ["999900001111"]
    external_id: audit-2026
    athena: {workgroup: audit, results: "s3://acme-audit/"}
    read: [customers]
    sees_pii: true
  bi:
    redshift_users: [tableau]
    read: [customers]
    sees_pii: [identity]
  partner:
    account: "222233334444"
    read: [customers, customer_history]
