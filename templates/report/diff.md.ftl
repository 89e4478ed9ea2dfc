## What this changes in the lake
<#if refusals?has_content>

### Refused until the specs permit it

<#list refusals as refusal>
- [=refusal?cap_first]
</#list>
</#if>
<#list sections as section>

### [=section.heading]

| Environments | Change |
| --- | --- |
<#list section.rows as row>
[=row]
</#list>
<#if section.more gt 0>

And [=section.more] more.
</#if>
</#list>
<#if files??>

<#if files == 0 && !sections?has_content>
Nothing.
<#else>
[=files] generated <#if files == 1>file differs<#else>files differ</#if>.
</#if>
</#if>
