<#include "backfill-parts.ftl">
-- [=origin]
-- Keeps one row for each key<#if latestBy?has_content>, the newest</#if>, so running it again doubles nothing. It never deletes.
<@days batch/>
MERGE INTO [=target] AS t
USING (
  [=source?replace("\n", "\n  ")]
<#if latestBy?has_content>
  SELECT *
  FROM (
    SELECT *, row_number() OVER (
      PARTITION BY [=key?join(", ")]
      ORDER BY [=latestBy?join(" DESC NULLS LAST, ")] DESC NULLS LAST
    ) AS [=rank]
    FROM "source"[=filtered(where, "    ")]
  )
  WHERE [=rank] = 1
<#else>
  SELECT *
  FROM "source"[=filtered(where, "  ")]
</#if>
) AS s
ON [=matching?join("\n  AND ")]
<#if updated?has_content>
WHEN MATCHED<#if notOlder?has_content> AND [=notOlder]</#if> THEN UPDATE SET
<#list updated as name>
  [=name] = s.[=name]<#sep>,</#sep>
</#list>
</#if>
WHEN NOT MATCHED THEN INSERT (
  [=columns]
) VALUES (
  [=values]
);
