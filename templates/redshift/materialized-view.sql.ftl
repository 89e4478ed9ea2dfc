-- [=origin]
-- A materialized view cannot be replaced, so it is dropped first and its grants go with it.
<#-- Listed so that this text changes, and the view is rebuilt, when a star gains or loses a column. -->
<#list columns as line>
-- <#if line?is_first>Columns: [=line]<#else>[=line[3..]]</#if>
</#list>
BEGIN;

[=drop];

CREATE MATERIALIZED VIEW [=view]
<#list clauses as clause>
[=clause]
</#list>
AUTO REFRESH [=automatic?then("YES", "NO")]
AS
[=query];

COMMIT;
