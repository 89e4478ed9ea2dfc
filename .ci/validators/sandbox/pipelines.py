"""Step Functions and Scheduler. A schedule fires when it is told to, and a wait takes no time."""

import json
import subprocess
from datetime import UTC, datetime
from pathlib import Path

from botocore import xform_name
from botocore.exceptions import ClientError

from sandbox.protocol import Refusal

INTERPRETER = Path(__file__).parents[1] / "support/state_machines.cjs"
# [supported-services-awssdk] By the name in a task: boto3's, and the prefix of its errors.
SDK = {
    "athena": ("athena", "Athena"),
    "glue": ("glue", "Glue"),
    "redshiftdata": ("redshift-data", "RedshiftData"),
    "s3": ("s3", "S3"),
    "sfn": ("stepfunctions", "Sfn"),
    "ssm": ("ssm", "Ssm"),
}
RULE = "rule/StepFunctionsGetEventsForStepFunctionsExecutionRule"


class Pipelines:
    def __init__(self, account):
        self.account = account
        self.machines, self.schedules = {}, {}

    def CreateStateMachine(self, request):
        arn = self.account.arn("states", f"stateMachine:{request.input['name']}")
        self.machines[arn] = request.input
        return {"stateMachineArn": arn}

    def CreateSchedule(self, request):
        self.schedules[request.input["Name"]] = request.input
        return {}

    def fire(self, name, time=None):
        """Runs a schedule's target to its end, and gives the interpreter's report."""
        account, time = self.account, time or f"{datetime.now(UTC):%FT%TZ}"
        if name not in self.schedules:
            raise Refusal("ResourceNotFoundException", f"Schedule {name} does not exist.")
        target, group = self.schedules[name]["Target"], self.schedules[name]["GroupName"]
        # [cross-service-confused-deputy-prevention] The source is the group, not the schedule.
        source = {"aws:SourceArn": account.arn("scheduler", f"schedule-group/{group}")}
        role = account.iam.assume(target["RoleArn"], "scheduler.amazonaws.com", source)
        account.iam.require(role, "states:StartExecution", target["Arn"])
        given = target.get("Input", "{}").replace("<aws.scheduler.scheduled-time>", time)
        scenario = {
            "machines": {arn: json.loads(m["definition"]) for arn, m in self.machines.items()},
            "start": target["Arn"],
            "input": json.loads(given),
            "now": time,
            "sandbox": f"{account.url}/_sandbox/task",
        }
        done = subprocess.run(
            ["node", INTERPRETER], input=json.dumps(scenario), capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def fire_or_fail(self, name):
        report = self.fire(name)
        if report["error"]:
            raise ValueError("\n".join(report["failures"]))
        return ""

    def task(self, text):
        """Makes a task's call as its state machine's role. With no result, the script answers."""
        machine, action, call = json.loads(text)
        iam, source = self.account.iam, {"aws:SourceArn": machine}
        try:
            role = iam.assume(self.machines[machine]["roleArn"], "states.amazonaws.com", source)
            if action == "states:startExecution.sync:2":
                self.await_execution(role, call["StateMachineArn"])
                return "{}"
            _, service, operation = action.split(":")
            if operation == "listExecutions":
                iam.require(role, "states:ListExecutions", call["StateMachineArn"])
                return "{}"
            client = self.account.client(SDK[service][0], role)
            result = getattr(client, xform_name(operation))(**call)
        except Refusal as refusal:
            return json.dumps({"error": "States.Permissions", "cause": refusal.message})
        except ClientError as error:
            code = error.response["Error"]["Code"].removesuffix("Exception")
            return json.dumps({"error": f"{SDK[service][1]}.{code}Exception", "cause": str(error)})
        if "Body" in result:
            result["Body"] = result["Body"].read().decode()
        return json.dumps({"result": result}, default=str)

    def await_execution(self, role, machine):
        """[connect-stepfunctions] It polls, and listens through a rule."""
        iam = self.account.iam
        iam.require(role, "states:StartExecution", machine)
        execution = machine.replace(":stateMachine:", ":execution:") + ":a-name"
        iam.require(role, "states:DescribeExecution", execution)
        for action in "DescribeRule", "PutRule", "PutTargets":
            iam.require(role, f"events:{action}", self.account.arn("events", RULE))
