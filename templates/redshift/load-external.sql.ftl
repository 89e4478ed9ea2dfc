<#if stage.witnesses?has_content>
-- A nested value over 65,535 bytes arrives as NULL, so count what such values hold, to compare.
CREATE TEMP TABLE "expected" AS
<#list stage.witnesses as witness>
<#if witness.kind == "text">
SELECT [=witness?counter] AS "part", COUNT([=witness.inFiles]) AS "items" FROM [=stage.source] AS f<#rt>
<#else>
SELECT [=witness?counter] AS "part", COUNT(*) AS "items" FROM [=stage.source] AS f, [=witness.inFiles] AS item<#rt>
</#if>
<#if stage.filter??>

WHERE [=stage.filter]<#rt>
</#if>
[=witness?is_last?then(";", "\nUNION ALL")]
</#list>

</#if>
<#if stage.serializes>
SET json_serialization_enable TO true;

</#if>
-- By name, through the external table: [=stage.reason].
INSERT INTO "stage" (
  [=columns]
)
SELECT
  [=stage.expressions]
FROM [=stage.source]<#if stage.filter??>
WHERE [=stage.filter]</#if>;
<#if stage.serializes>

SET json_serialization_enable TO false;
</#if>
<#if stage.witnesses?has_content>

<@failWhen "COUNT(*) > 0", "'A nested value is longer than 65535 bytes as JSON, and would have loaded as NULL'"/>
FROM "expected"
JOIN (
<#list stage.witnesses as witness>
<#if witness.kind == "text">
  SELECT [=witness?counter] AS "part", COUNT(*) AS "items" FROM "stage" AS f WHERE [=witness.staged] IS NOT NULL
<#elseif witness.kind == "list">
  SELECT [=witness?counter] AS "part", COUNT(*) AS "items" FROM "stage" AS f, [=witness.staged] AS item
<#else>
  SELECT [=witness?counter] AS "part", COUNT(*) AS "items" FROM "stage" AS f, UNPIVOT [=witness.staged] AS item AT item_key
</#if>
<#sep>
  UNION ALL
</#sep>
</#list>
) AS arrived ON arrived."part" = "expected"."part"
WHERE arrived."items" < "expected"."items";

DROP TABLE "expected";
</#if>
<#if stage.mixedCase?has_content>

-- A name that the external table does not find in the files reads as NULL, without an error.
<@failWhen "COUNT(*) > 0 AND " + stage.mixedCase?join("\n    + ") + " = 0", "'Every column whose name has capitals in the files was read as NULL'"/>
FROM "stage";
</#if>
