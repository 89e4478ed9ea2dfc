"""Trivy scans every module. What a module waives, it waives by name and with a reason."""

import json
import re
import shutil
import subprocess

import pytest

from support import environments, terraform

# Its finding shows that a module was scanned.
CANARY = 'resource "aws_ebs_volume" "unencrypted" {}\n'


def calls(parent, names):
    return "".join(f'module "{name}" {{ source = "{parent}/{name}" }}\n' for name in names)


@pytest.fixture(scope="module")
def findings(judged, tmp_path_factory):
    """The severity and name of each finding, by module. One is broken, and one has no waivers."""
    folder = tmp_path_factory.mktemp("scanned")
    for environment in judged:
        for number, module in enumerate(terraform.modules(environment)):
            shutil.copytree(module, folder / f"{environment}-{number}")
    shared = environments.example("prod").text("terraform/pipelines.tf")
    for name, text in {
        "broken": shared + 'resource "aws_sns_topic" "plain" {}\n',
        "unwaived": re.sub(r"# trivy:.*\n", "", shared),
    }.items():
        (folder / name).mkdir()
        (folder / name / "main.tf").write_text(text)
    names = sorted(each.name for each in folder.iterdir())
    for name in names:
        (folder / name / "canary.tf").write_text(CANARY)
    # Under one root, the checks run once. But Trivy passes over all but 32 of a module's calls.
    groups = {f"group-{number}": names[number::8] for number in range(8)}
    for group, members in groups.items():
        (folder / group).mkdir()
        (folder / group / "main.tf").write_text(calls("..", members))
    (folder / "main.tf").write_text(calls(".", groups))
    command = ["trivy", "config", "--misconfig-scanners", "terraform", "--format", "json", folder]
    # Its own limit of five minutes is too short for a busy machine.
    done = subprocess.run([*command, "--timeout", "1h"], capture_output=True, text=True)
    assert done.returncode == 0 and "Error parsing" not in done.stderr, done.stderr
    found, scanned = {}, set()
    for result in json.loads(done.stdout)["Results"]:
        for each in result.get("Misconfigurations", []):
            module, _, file = result["Target"].partition("/")
            if file == "canary.tf":
                scanned.add(module)
            else:
                found.setdefault(module, set()).add((each["Severity"], each["ID"]))
    assert scanned == set(names)
    return found


def test_no_module_has_a_finding_of_any_severity(findings):
    assert {name: findings[name] for name in findings.keys() - {"broken", "unwaived"}} == {}


def test_a_topic_without_a_key_is_rejected(findings):
    assert findings["broken"] == {("HIGH", "AWS-0095")}


def test_a_waiver_covers_a_real_finding(findings):
    assert findings["unwaived"] == {("LOW", "AWS-0089"), ("HIGH", "AWS-0132")}


def test_every_waiver_has_a_name_and_a_reason(judged):
    texts = [file.read_text("utf-8") for each in judged for file in each.path.rglob("*.tf")]
    waivers = set(re.findall(r"(?:trivy|checkov):.*", "\n".join(texts)))
    form = r"(trivy:ignore:AWS-\d+ |checkov:skip=CKV2?_AWS_\d+:)[A-Z].{20,}\."
    assert waivers and [waiver for waiver in waivers if not re.fullmatch(form, waiver)] == []
