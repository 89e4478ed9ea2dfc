"""Has iam-simulate decide requests."""

from support import node

ALLOWED, UNSAID, DENIED = "Allowed", "ImplicitlyDenied", "ExplicitlyDenied"

SIMULATE = """({policies, requests}) => {
  const {runSimulation} = require('@cloud-copilot/iam-simulate')
  return Promise.all(requests.map(async ({role, action, resource, accountId, context, resourcePolicy}) => {
    const reply = await runSimulation({
      request: {principal: role, action, contextVariables: context, resource: {resource, accountId}},
      identityPolicies: policies[role].map((policy, i) => ({name: `p${i}`, policy})),
      resourcePolicy: resourcePolicy ?? undefined, serviceControlPolicies: [], resourceControlPolicies: []}, {})
    return reply.overallResult ?? JSON.stringify(reply.errors)
  }))
}"""


def request(role, action, resource, account, context=None, resource_policy=None):
    """`account` owns the resource."""
    return {
        "role": role,
        "action": action,
        "resource": resource,
        "accountId": account,
        "context": context or {},
        "resourcePolicy": resource_policy,
    }


def decide(policies, requests):
    """The verdict on each request, given the identity policies of each role by its ARN."""
    return node.call(SIMULATE, {"policies": policies, "requests": requests})


def default_key_policy(account):
    """It leaves every decision to the account's identity policies."""
    root = {"AWS": f"arn:aws:iam::{account}:root"}
    statement = {"Effect": "Allow", "Principal": root, "Action": "kms:*", "Resource": "*"}
    return {"Version": "2012-10-17", "Statement": [statement]}
