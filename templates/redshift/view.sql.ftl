-- [=origin]
CREATE OR REPLACE VIEW [=view] AS
[=query]
WITH NO SCHEMA BINDING;
