<#include file parse=false><#t>
