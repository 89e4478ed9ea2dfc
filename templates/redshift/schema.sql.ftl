-- [=origin]
CREATE SCHEMA IF NOT EXISTS [=schema];
