<#include "guard.ftl">
-- [=origin]
<#if mode == "replace">
-- Replaces all rows with those of the source.
<#elseif mode == "snapshot">
-- Replaces all rows with those of the source's newest partition.
<#elseif mode == "append">
-- Replaces the rows of each partition that it loads, and keeps all others.
<#else>
-- Keeps the newest row of each key.
</#if>
<#if windowed>
-- The placeholders in double braces stand for the first and last day to load, as 2026-01-31.
</#if>
BEGIN;

-- Two loads at once would both insert their rows.
LOCK [=table];

<#if stage.definition??>
CREATE TEMP TABLE "stage" (
  [=stage.definition?join(",\n  ")]
);
<#else>
CREATE TEMP TABLE "stage" (LIKE [=table]);
</#if>

<#if stage.location??>
<#include "load-copy.sql.ftl">
<#else>
<#include "load-external.sql.ftl">
</#if>

<#if upsert??>
<#include "load-upsert.sql.ftl">
<#else>
<#if mode == "append">
DELETE FROM [=table]
USING (SELECT DISTINCT <#list partitionKeys as key>[=key.name]<#sep>, </#list> FROM "stage") AS [=incoming]
<#list partitionKeys as key>
<#assign ours = bare + "." + key.name, theirs = incoming + "." + key.name>
[=key?is_first?then("WHERE", "  AND")] <#if key.nullable>([=ours] = [=theirs] OR ([=ours] IS NULL AND [=theirs] IS NULL))<#else>[=ours] = [=theirs]</#if>[=key?is_last?then(";", "")]
</#list>
<#else>
-- Fails when there are no rows: the message is not a number.
<@failWhen "COUNT(*) = 0", empty/>
FROM "stage";

-- Not TRUNCATE, which would commit.
DELETE FROM [=table];
</#if>

INSERT INTO [=table] (
  [=columns]
)
SELECT
  [=columns]
FROM "stage";
</#if>

DROP TABLE "stage";

COMMIT;
