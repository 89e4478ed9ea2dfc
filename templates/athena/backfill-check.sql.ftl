<#include "backfill-parts.ftl">
-- [=origin]
-- Fails, before anything is written, on rows that would be lost, hidden or doubled.
<@days/>
[=source]
SELECT CASE
<#list guards as guard>
  WHEN [=guard.when]
    THEN fail([=guard.message])
</#list>
  ELSE 'ok'
END AS "result"
FROM "source"[=filtered(where)];
