<#if typed?has_content>
WITH "typed" AS (
  SELECT
    [=typed?join(",\n    ")]
  FROM [=table]
<#if pruning??>
  WHERE [=pruning]
</#if>
),
"source" AS (
  SELECT
    [=columns?join(",\n    ")]
  FROM "typed"
)
<#else>
WITH "source" AS (
  SELECT
    [=columns?join(",\n    ")]
  FROM [=table]
<#if pruning??>
  WHERE [=pruning]
</#if>
)
</#if>
