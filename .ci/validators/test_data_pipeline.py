"""Judges Data Pipeline definitions, and runs their activities with a stand-in for the AWS CLI."""

import json
import os
import re
import subprocess
from datetime import datetime
from pathlib import Path

import pytest

from support import api, environments, pipelines, terraform
from support.environments import statements
from support.pipelines import BACKFILLS, TIME, expected
from support.shellcheck import shellcheck

ACTIVITY = "dependsOn maximumRetries attemptTimeout maxActiveInstances onFail"

# From the service's object reference: each type's required fields, then others that it takes.
FIELDS = {
    None: ("scheduleType schedule role resourceRole", "failureAndRerunMode pipelineLogUri"),
    "Schedule": ("period startDateTime", ""),
    "Ec2Resource": (
        "terminateAfter",
        "instanceType imageId subnetId securityGroupIds maxActiveInstances onFail",
    ),
    "RedshiftDatabase": ("username *password clusterId", "databaseName"),
    "SnsAlarm": ("topicArn subject message role", ""),
    "SqlActivity": ("database scriptUri runsOn", ACTIVITY),
    "ShellCommandActivity": ("command runsOn", ACTIVITY),
}
TARGETS = {
    "schedule": "Schedule",
    "runsOn": "Ec2Resource",
    "database": "RedshiftDatabase",
    "onFail": "SnsAlarm",
    "dependsOn": "Activity",
}


def definitions():
    return [
        pytest.param(environment, file, id=f"{environment}-{Path(file).parent.name}")
        for environment in environments.every()
        for file in environment.files("pipelines/*/definition.json")
    ]


def fields(item):
    """In the API's form, where a list repeats its key."""
    return [
        {"key": key, "refValue": each["ref"]}
        if isinstance(each, dict)
        else {"key": key, "stringValue": each}
        for key, value in item.items()
        if key not in ("id", "name")
        for each in (value if isinstance(value, list) else [value])
    ]


def api_form(definition):
    return {
        "pipelineId": "df-0",
        "pipelineObjects": [
            {"id": each["id"], "name": each["name"], "fields": fields(each)}
            for each in definition["objects"]
        ],
        "parameterObjects": [
            {"id": each["id"], "attributes": fields(each)} for each in definition["parameters"]
        ],
    }


def faults(definition):
    objects = definition["objects"]
    parameters = {each["id"] for each in definition["parameters"]}
    types = {each["id"]: each.get("type", "") for each in objects}
    if report := api.problems("datapipeline", "put-pipeline-definition", api_form(definition)):
        yield report
        return
    if len(objects) > 100 or len(types) < len(objects):
        yield "too many objects, or an id twice"
    earlier = set()
    for item in objects:
        required, optional = (set(names.split()) for names in FIELDS[item.get("type")])
        if not required <= item.keys() <= required | optional | {"id", "name", "type"}:
            yield f"{item['id']} has the wrong fields"
        if len(fields(item)) > 50 or len(json.dumps(fields(item))) > 15_360:
            yield f"{item['id']} is too large"
        for field in fields(item):
            key, text = field["key"], field.get("stringValue", "")
            if key in TARGETS and not types.get(field.get("refValue"), "").endswith(TARGETS[key]):
                yield f"{item['id']}.{key} refers to no {TARGETS[key]}"
            if key == "dependsOn" and field.get("refValue") not in earlier:
                yield f"{item['id']} may be in a cycle"
            if key not in TARGETS and not 0 < len(text.encode()) <= 2048:
                yield f"{item['id']}.{key} is empty or too long"
            for expression in re.findall(r"#\{(.*?)\}", text):
                if expression not in parameters and not re.match(
                    r"node\.|format\(@scheduledStartTime,", expression
                ):
                    yield f"{item['id']}.{key} evaluates {expression}"
            if key == "*password" and text.strip("#{}") not in parameters:
                yield "the password is in the file"
            if key == "period" and not re.fullmatch(
                r"[1-9]\d* (minutes|hours|days|weeks|months)", text
            ):
                yield f"{text} is no period"
        earlier.add(item["id"])


@pytest.fixture(scope="module")
def case():
    return environments.case("data-pipeline")


@pytest.mark.parametrize("environment, file", definitions())
def test_definition_is_sound(environment, file):
    definition = environment.json(file)
    assert list(faults(definition)) == []
    assert "values" not in definition


@pytest.mark.parametrize(
    "right, wrong, fault",
    [
        ('"ref": "Warehouse"', '"ref": "Alarm"', "refers to no RedshiftDatabase"),
        ('"ref": "Sql_orders"', '"ref": "Sql_order_totals"', "cycle"),
        ('"subnetId"', '"subnet"', "wrong fields"),
        ("#{myStartDateTime}", "#{myStart}", "evaluates myStart"),
        ("#{*myRedshiftPassword}", "Example-1", "password"),
        ('"maximumRetries": "2"', '"maximumRetries": 2', "Invalid type"),
    ],
)
def test_a_broken_definition_is_rejected(case, right, wrong, fault):
    broken = json.loads(case.text("pipelines/weekly/definition.json").replace(right, wrong))
    assert fault in "\n".join(faults(broken))


@pytest.mark.parametrize("environment, file", definitions())
def test_terraform_holds_the_same_fields(environment, file):
    text = environment.text(f"terraform/pipeline_{Path(file).parent.name}.tf")
    found = re.findall(
        r'key += "(.*)"\n +(string|ref)_value += (.*)', text[: text.index("parameter_object")]
    )
    written = [
        field
        for each in api_form(environment.json(file))["pipelineObjects"]
        for field in each["fields"]
    ]
    assert [key for key, _, _ in found] == [field["key"] for field in written]
    for (key, kind, value), field in zip(found, written, strict=True):
        assert key == "topicArn" or json.loads(value) == field[f"{kind}Value"]


@pytest.mark.parametrize(
    "pipeline, day, start",
    [
        ("weekly", "2028-02-29", "2028-03-06T02:30:00"),
        ("quarterly", "2027-10-03", "2028-01-02T06:00:00"),
    ],
)
def test_terraform_starts_on_the_first_day_of_the_schedule(case, tmp_path, pipeline, day, start):
    text = case.text(f"terraform/pipeline_{pipeline}.tf")
    expression = re.search(r'"myStartDateTime"\n +string_value = (.*)', text)[1]
    root = terraform.Root(tmp_path / "root")
    root.write("main.tf", f'variable "data_pipeline_start_date" {{ default = "{day}" }}\n')
    assert json.loads(root.succeed("console", stdin=expression)) == start


@pytest.mark.parametrize("environment, file", definitions())
def test_shell_passes_shellcheck(environment, file):
    scripts = [environment.text(name) for name in environment.files(f"{Path(file).parent}/*.sh")]
    scripts += [
        evaluated(each["command"], TIME)
        for each in environment.json(file)["objects"]
        if "command" in each
    ]
    assert not "".join(map(shellcheck, scripts))


def test_shellcheck_rejects_a_broken_script(case):
    assert "SC2086" in shellcheck(
        case.text("pipelines/weekly/job.sh").replace('"$work/script" >', "$work/script >")
    )


def evaluated(text, time):
    def formatted(match):
        codes = {"YYYY": "%Y", "MM": "%m", "dd": "%d", "HH": "%H", "mm": "%M", "ss": "%S"}
        return datetime.fromisoformat(time[:-1]).strftime(
            re.sub("|".join(codes), lambda code: codes[code[0]], match[1])
        )

    return re.sub(r"#\{format\(@scheduledStartTime,'(.*?)'\)\}", formatted, text)


class Instance(pipelines.Machine):
    """Runs a definition's activities in order, as the service's task runner would."""

    def __init__(self, environment, folder, caught_up=True):
        bookmarks = pipelines.caught_up(environment) if caught_up else {}
        parameters = {f"ssm{name}": value for name, value in bookmarks.items()}
        super().__init__(folder, pipelines.uploads(environment) | parameters)
        self.environment = environment

    def run(self, pipeline, time=TIME, failing=""):
        """The requests that were sent, and the message of each activity that did not succeed."""
        sent, failed = [], {}
        for item in self.environment.json(f"pipelines/{pipeline}/definition.json")["objects"]:
            if any(each["ref"] in failed for each in item.get("dependsOn", [])):
                failed[item["id"]] = "cascade"
            elif "scriptUri" in item:
                sent.append(
                    statements(
                        self.file(evaluated(item["scriptUri"], time)).read_text(encoding="utf-8")
                    )
                )
            elif "command" in item:
                done, queries = self.bash(evaluated(item["command"], time), FAILING=failing)
                sent += map(statements, queries)
                if done.returncode:
                    failed[item["id"]] = done.stderr
        return sent, failed


def test_activities_send_the_statements_of_the_plan_with_their_days(case, tmp_path):
    assert Instance(case, tmp_path).run("weekly") == (
        expected(case, ["customers", "history", "orders", "order_totals"]),
        {},
    )


def test_a_failed_query_stops_what_follows_it(case, tmp_path):
    sent, failed = Instance(case, tmp_path).run("weekly", failing="ALTER TABLE `sales`.`orders`")
    assert failed == {
        "Shell_orders": "athena/partitions/orders.2.sql for 2028-03-01 to 2028-03-01:"
        " FAILED Disk full\n",
        "Sql_orders": "cascade",
        "Sql_order_totals": "cascade",
        "Bookmarks": "cascade",
    }
    assert sent == expected(case, ["customers", "history"]) + expected(case, ["orders"])[:1]


def first_load(case):
    text = case.text("redshift/loads/orders.sql")
    return statements(environments.fill(text, "0001-01-01", TIME[:10], "due"))


def test_a_load_s_bookmark_moves_only_once_it_has_committed(case, tmp_path):
    instance = Instance(case, tmp_path, caught_up=False)
    objects = case.json("pipelines/weekly/definition.json")["objects"]
    (handing_over,) = (each for each in objects if each["id"] == "Shell_orders")
    instance.bash(evaluated(handing_over["command"], TIME))
    assert first_load(case) in instance.run("weekly")[0]
    assert expected(case, ["orders"])[-1] in instance.run("weekly")[0]


def test_registration_goes_on_from_the_last_day_that_succeeded(case, tmp_path):
    instance = Instance(case, tmp_path, caught_up=False)
    assert "Shell_history" in instance.run("weekly", failing="history/2028/03/01")[1]
    sent, _ = instance.run("weekly")
    assert [each for each in sent if "`history`" in each[0]] == expected(
        case, ["history"], days={"from": "2028-03-01"}
    )


def test_backfills_run_in_order_over_their_batches(tmp_path):
    old = environments.case("scheduled-backfills", "old")
    assert Instance(old, tmp_path).run("legacy") == (expected(old, BACKFILLS), {})


def test_only_an_insert_is_marked_as_not_to_be_repeated():
    script = environments.case("scheduled-backfills", "old").text("pipelines/legacy/job.sh")
    steps = re.findall(r"step ask_athena \S*/(\w+)\S*\.sql(.*)", script)
    assert {name for name, settings in steps if "repeatable=false" in settings} == {"insert"}
    assert all("repeatable=false" in settings for name, settings in steps if name == "insert")


def test_the_aws_cli_takes_the_script_s_calls(case, moto, tmp_path):
    instance = Instance(case, tmp_path)
    instance.file("bin/aws").unlink()
    s3, objects = moto("s3"), pipelines.uploads(case)
    bucket = next(iter(objects)).split("/")[2]
    s3.create_bucket(Bucket=bucket)
    for url, text in objects.items():
        s3.put_object(Bucket=bucket, Key=url.split("/", 3)[3], Body=text.encode())
    # Each call starts the CLI anew, so only the open days are left to register. The load is new.
    for name, value in pipelines.caught_up(case).items():
        if name.endswith("/orders/partitions"):
            moto("ssm").put_parameter(Name=name, Value=value, Type="String")
    s3.create_bucket(Bucket="acme-lake")
    s3.put_object(Bucket="acme-lake", Key="sales/#{orders}/dt=__HIVE_DEFAULT_PARTITION__/part")
    definition = case.json("pipelines/weekly/definition.json")
    activities = {each["id"]: each for each in definition["objects"]}
    command = evaluated(activities["Shell_orders"]["command"], TIME)
    variables = {**os.environ, "PATH": f"{tmp_path}/bin:{os.environ['PATH']}", "TMPDIR": tmp_path}
    subprocess.run(["bash", "-c", command], env=variables, check=True)
    key = evaluated(activities["Sql_orders"]["scriptUri"], TIME).split("/", 3)[3]
    filled = s3.get_object(Bucket=bucket, Key=key)["Body"].read().decode()
    assert statements(filled) == first_load(case)
    athena = moto("athena")
    queries = [
        athena.get_query_execution(QueryExecutionId=each)["QueryExecution"]
        for each in athena.list_query_executions()["QueryExecutionIds"]
    ]
    assert any(
        each["Query"] == case.text("athena/partitions/orders.sql")
        and "pipelines/weekly/" in each["ResultConfiguration"]["OutputLocation"]
        for each in queries
    )
