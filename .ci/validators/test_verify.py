"""verify against the roles that Terraform applied to moto. Each test puts back what it alters."""

import json
from contextlib import ExitStack

import pytest

from support import environments
from support.projects import lakewright


def verify(environment="dev"):
    return lakewright("verify", "--env", environment)


def assert_reported(role, line):
    done = verify()
    assert done.returncode == 1, done.stdout + done.stderr
    assert done.stdout.startswith(f"{role['RoleName']}\n"), done.stdout
    assert f"\n  {line}" in done.stdout
    assert "Differences in 1 of " in done.stdout


def document(*statements):
    return json.dumps({"Version": "2012-10-17", "Statement": list(statements)})


@pytest.fixture
def iam(applied, moto):
    return moto("iam")


@pytest.fixture
def undo():
    with ExitStack() as stack:
        yield stack.callback


@pytest.fixture
def role(iam):
    """One that Terraform created."""
    folder = min(environments.example("dev").path.glob("iam/*/trust.json")).parent
    return iam.get_role(RoleName=f"harbor-dev-{folder.name}")["Role"]


def attached(iam, role):
    return iam.list_attached_role_policies(RoleName=role["RoleName"])["AttachedPolicies"]


def test_clean_after_apply(iam):
    done = verify()
    assert done.returncode == 0, done.stdout + done.stderr
    assert "No differences in " in done.stdout and " 0 roles" not in done.stdout


def test_widened_policy(iam, role, undo):
    policy = attached(iam, role)[0]
    arn = policy["PolicyArn"]
    version = iam.get_policy(PolicyArn=arn)["Policy"]["DefaultVersionId"]
    before = iam.get_policy_version(PolicyArn=arn, VersionId=version)["PolicyVersion"]["Document"]
    first, *others = before["Statement"]
    wider = iam.create_policy_version(
        PolicyArn=arn,
        PolicyDocument=document({**first, "Action": "*"}, *others),
        SetAsDefault=True,
    )["PolicyVersion"]["VersionId"]
    undo(iam.delete_policy_version, PolicyArn=arn, VersionId=wider)
    undo(iam.set_default_policy_version, PolicyArn=arn, VersionId=version)

    assert_reported(role, f"widened: policy {policy['PolicyName']} allows * on ")


def test_extra_attachment(iam, role, undo):
    statement = {"Effect": "Allow", "Action": "sqs:SendMessage", "Resource": "*"}
    arn = iam.create_policy(PolicyName="by-hand", PolicyDocument=document(statement))["Policy"][
        "Arn"
    ]
    undo(iam.delete_policy, PolicyArn=arn)
    iam.attach_role_policy(RoleName=role["RoleName"], PolicyArn=arn)
    undo(iam.detach_role_policy, RoleName=role["RoleName"], PolicyArn=arn)

    assert_reported(role, "extra: policy by-hand allows sqs:SendMessage on *\n")


def test_changed_trust(iam, role, undo):
    before = role["AssumeRolePolicyDocument"]["Statement"]
    stranger = {"Effect": "Allow", "Action": "sts:AssumeRole", "Principal": {"AWS": "999999999999"}}
    name = role["RoleName"]
    iam.update_assume_role_policy(RoleName=name, PolicyDocument=document(*before, stranger))
    undo(iam.update_assume_role_policy, RoleName=name, PolicyDocument=document(*before))

    assert_reported(role, "extra: the trust policy allows sts:AssumeRole by AWS 999999999999\n")


def test_deleted_role(iam, role, undo):
    name = role["RoleName"]
    for policy in attached(iam, role):
        iam.detach_role_policy(RoleName=name, PolicyArn=policy["PolicyArn"])
        undo(iam.attach_role_policy, RoleName=name, PolicyArn=policy["PolicyArn"])
    iam.delete_role(RoleName=name)
    undo(
        iam.create_role,
        AssumeRolePolicyDocument=json.dumps(role["AssumeRolePolicyDocument"]),
        **{key: role[key] for key in ("RoleName", "Description", "Tags") if key in role},
    )

    assert_reported(role, "missing: the role does not exist\n")


def test_clean_again_once_all_is_put_back(iam):
    assert verify().returncode == 0


def test_wrong_account_is_one_line(iam):
    done = verify("prod")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("error: the credentials are for account 123456789012, and prod")
    assert done.stderr.count("\n") == 1
