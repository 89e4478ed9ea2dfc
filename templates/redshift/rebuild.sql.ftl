-- [=origin]
-- [=title].
-- Later steps restore the grants and views that the specs declare. Any other view on it stops this.
BEGIN;

LOCK [=former];

<#if schema??>
CREATE SCHEMA IF NOT EXISTS [=schema];

</#if>
CREATE TABLE [=rebuilt] (
  [=columns?join(",\n  ")]
)<#list clauses as clause>
[=clause]</#list>;

<#if names?has_content>
INSERT INTO [=rebuilt] (
  [=names]
)
SELECT
  [=expressions]
FROM [=former];

</#if>
<#if key?has_content>
-- Fails when the new key repeats, because the next upsert would keep only one of those rows.
SELECT CAST(CASE WHEN COUNT(*) > 0
  THEN 'Rows of the table share a value of its new key'
  ELSE '0' END AS INTEGER)
FROM (SELECT [=key?join(", ")] FROM [=rebuilt] GROUP BY [=key?join(", ")] HAVING COUNT(*) > 1) AS repeated;

</#if>
DROP TABLE [=former];

ALTER TABLE [=rebuilt] RENAME TO [=name];

COMMIT;
