-- [=origin]
-- [=note]
<#if transaction>
BEGIN;

</#if>
<#list statements as statement>
[=statement];
<#sep>

</#sep>
</#list>
<#if transaction>

COMMIT;
</#if>
