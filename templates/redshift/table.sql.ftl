-- [=origin]
CREATE TABLE IF NOT EXISTS [=table] (
  [=columns?join(",\n  ")]
)<#list clauses as clause>
[=clause]</#list>;
<#list descriptions as statement>

[=statement];
</#list>
