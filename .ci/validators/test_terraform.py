"""Terraform judges every module. A command takes a minute, so one broken module rides along."""

import json
import subprocess

import pytest

from support import environments, terraform

BROKEN = "broken"
# Without this, the mock does not reach the modules.
REQUIREMENTS = """terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
}
"""


def root_of_all(judged, folder, edit):
    """Every module, and a copy of the example's with one edit. Gives each one's environment too."""
    root, owners = terraform.Root(folder), {}
    root.write("terraform.tf", REQUIREMENTS)
    for environment in judged:
        for number, module in enumerate(terraform.modules(environment)):
            name = f"m-{environment}-{number}".replace(".", "-")
            root.add(name, module)
            owners[name] = environment
    owners[BROKEN] = environments.example("dev")
    module = owners[BROKEN].path / "terraform"
    text = "\n\n".join(block[0] for block in terraform.blocks(module)) + "\n"
    root.add(BROKEN, module, text.replace(*edit, 1))
    return root, owners


def split(diagnostics):
    """The messages about the broken module, and all others."""
    expected, others = [], []
    for each in diagnostics:
        file = each.get("range", {}).get("filename", "")
        message = f"{file}: {each['summary']}: {each['detail']}"
        (expected if file.startswith(f"{BROKEN}/") else others).append(message)
    return "\n".join(expected), "\n".join(others)


def unformatted(folder):
    command = ["terraform", "fmt", "-check", "-recursive", "-diff", "-no-color"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    return done.stdout + done.stderr if done.returncode else ""


def test_every_module_is_formatted(judged, terraform_folder):
    root, _ = root_of_all(judged, terraform_folder / "fmt", ("  name ", "  name  "))
    assert "main.tf" in unformatted(root.folder / BROKEN)
    (root.modules[BROKEN] / "main.tf").unlink()
    assert unformatted(root.folder) == ""


def test_every_module_is_valid(judged, terraform_folder):
    root, _ = root_of_all(judged, terraform_folder / "validate", ("  table_type ", "  table_kind "))
    root.succeed("init")
    expected, others = split(json.loads(root.run("validate", "-json").stdout)["diagnostics"])
    assert not others, others
    assert "table_kind" in expected


def overrides(name, module, manifest):
    """The mock answers as the environment's own account and region would."""
    answers = {
        "aws_caller_identity": {"account_id": manifest["account"]},
        "aws_region": {"region": manifest["region"]},
    }
    return [
        f"override_data {{\n target = module.{name}.{terraform.address(block)}\n"
        f" values = {json.dumps(answers[block[2]])}\n}}\n"
        for block in terraform.blocks(module)
        if block[1] == "data" and block[2] in answers
    ]


def test_every_module_plans_with_its_schedules_active(judged, terraform_folder):
    # Only a plan evaluates this: `validate` passes it.
    root, owners = root_of_all(
        judged, terraform_folder / "plan", ('== "us-east-1"', '== "us-east-2"')
    )
    parts = ['mock_provider "aws" {}\n']
    for name, environment in owners.items():
        parts += overrides(name, root.modules[name], environment.manifest)
    root.write("all.tftest.hcl", "".join(parts) + 'run "all" {\n command = plan\n}\n')
    root.succeed("init")
    events = [json.loads(line) for line in root.run("test", "-json").stdout.splitlines()]
    expected, others = split(event["diagnostic"] for event in events if "diagnostic" in event)
    assert not others, others
    assert "the provider points elsewhere" in expected


@pytest.fixture(scope="module")
def second_plan(applied, moto):
    """The changes planned after an apply, once one table has been changed behind its back."""
    glue = moto("glue")
    table = glue.get_table(DatabaseName="sales", Name="products")["Table"]
    kept = {key: table[key] for key in ("Name", "TableType", "Parameters", "StorageDescriptor")}
    glue.update_table(DatabaseName="sales", TableInput={**kept, "Description": "drifted"})
    try:
        events = [json.loads(line) for line in applied.succeed("plan", "-json").splitlines()]
    finally:
        glue.update_table(DatabaseName="sales", TableInput=kept)
    return [
        event["change"]["resource"]["addr"] for event in events if event["type"] == "planned_change"
    ]


def test_a_second_plan_on_moto_changes_only_what_drifted(second_plan):
    assert second_plan == ["module.example-dev.aws_glue_catalog_table.products"]
