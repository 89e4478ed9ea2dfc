<#macro sameKey one other><#list upsert.key as key>[=one].[=key] = [=other].[=key]<#sep> AND </#list></#macro>
<#if !upsert.existingIsNewer??>
-- Fails when nothing says which of a key's rows to keep: the message is not a number.
SELECT CAST(CASE WHEN COUNT(*) > 0
  THEN [=upsert.ambiguous]
  ELSE '0' END AS INTEGER)
FROM (
  SELECT [=upsert.key?join(", ")]
  FROM (
    SELECT DISTINCT
      [=upsert.comparable]
    FROM "stage"
  ) AS versions
  GROUP BY [=upsert.key?join(", ")]
  HAVING COUNT(*) > 1
) AS repeated;

</#if>
-- One row for each key. Equally new rows go by their values, so that every run picks the same.
CREATE TEMP TABLE "latest" AS
SELECT
  [=columns]
FROM (
  SELECT
    [=upsert.nested],
    ROW_NUMBER() OVER (
      PARTITION BY [=upsert.key?join(", ")]
      ORDER BY
        [=upsert.order]
    ) AS [=upsert.rank]
  FROM "stage"
) AS ranked
WHERE [=upsert.rank] = 1;

<#if upsert.existingIsNewer??>
-- An older row never overwrites a newer one.
DELETE FROM "latest"
USING [=table] AS existing
WHERE <@sameKey '"latest"' "existing"/>
  AND (
    [=upsert.existingIsNewer]
  );

</#if>
<#if upsert.deleted??>
-- Nor does it bring back a deleted one.
DELETE FROM "latest"
USING [=upsert.deleted.table] AS gone
WHERE <@sameKey '"latest"' "gone"/>
  AND NOT COALESCE(
    [=upsert.deleted.rowIsNewer],
    FALSE
  );

DELETE FROM [=upsert.deleted.table]
USING "latest" AS [=incoming]
WHERE <@sameKey upsert.deleted.bare incoming/>;

INSERT INTO [=upsert.deleted.table] ([=upsert.deleted.columns])
SELECT [=upsert.deleted.columns]
FROM "latest"
WHERE [=upsert.isDelete];

</#if>
DELETE FROM [=table]
USING "latest" AS [=incoming]
WHERE <@sameKey bare incoming/>;

INSERT INTO [=table] (
  [=columns]
)
SELECT
  [=columns]
FROM "latest"<#if upsert.isDelete??>
WHERE NOT COALESCE([=upsert.isDelete], FALSE)</#if>;

DROP TABLE "latest";
