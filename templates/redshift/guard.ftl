<#-- Starts a query that fails when the condition holds, because the message is not a number. -->
<#macro failWhen condition message>
SELECT CAST(CASE WHEN [=condition]
  THEN [=message]
  ELSE '0' END AS INTEGER)
</#macro>
