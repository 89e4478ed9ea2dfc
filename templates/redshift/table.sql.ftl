-- [=origin]
CREATE TABLE IF NOT EXISTS [=table] (
  [=columns?join(",\n  ")]
)<#list clauses as clause>
[=clause]</#list>;
<#if owner??>

ALTER TABLE [=table] OWNER TO [=owner];
</#if>
<#if comment??>

COMMENT ON TABLE [=table] IS [=comment];
</#if>
<#list comments as each>

COMMENT ON COLUMN [=table].[=each.column] IS [=each.text];
</#list>
