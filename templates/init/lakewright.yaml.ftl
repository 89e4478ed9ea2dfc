# yaml-language-server: $schema=lakewright.schema.json
version: 1
name: [=name] # what Lakewright creates is named [=name]-<environment>-...

environments:
  dev:
    account: "[=account]"<#if isExample> # Review: an example; write your account's id</#if>
    region: [=region]
    # A Serverless workgroup, or cluster: NAME. Without this key, only Athena reads the data.
    redshift: {workgroup: [=bucket]-dev, database: dev} # Review: name your warehouse
    athena:
      workgroup: primary
      results: s3://[=bucket]-dev-results-${account}/ # Review: name your bucket for query results
    # Each environment gives its own values, and specs use them as ${lake}.
    vars:
      lake: [=bucket]-dev-lake-${account} # Review: name the bucket that holds your data
