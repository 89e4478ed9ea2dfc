"""Runs the command line, and writes scratch projects for it."""

import os
import shlex
import subprocess
import textwrap

import pyarrow as pa
import pyarrow.parquet as pq

from support import CHECKOUT, warm_java
from support.environments import Environment

PROJECT_FILE = """\
version: 1
name: acme
environments:
  prod:
    account: "123456789012"
    region: us-east-1
    redshift: {workgroup: analytics, database: dev}
    athena: {workgroup: primary, results: "s3://acme-results/"}
"""

COMMAND = shlex.split(os.environ.get("LAKEWRIGHT", "")) or [CHECKOUT / "bin/lakewright"]
WARM_OPTIONS = {"role", "status"}


def lakewright_in(account, environment, *arguments, **options):
    """Runs plan, apply, run or unlock on the environment's output. See Account.run."""
    arguments += "--env", environment.path.name, "--out", environment.path.parent
    # A fault may end the process, and some variables are read only as Java starts.
    if warm_java.ENABLED and not account.faults.may_fire and options.keys() <= WARM_OPTIONS:
        variables = account.variables(options.pop("role", None))
        return warm_java.run(arguments, variables, **options)
    # .ci/run records the classes of an apply, which halves the time of each.
    if archive := os.environ.get("APPLY_CLASS_ARCHIVE"):
        # No core is idle there, so compiling early costs more than it gains.
        late = "-XX:CompileThresholdScaling=2"
        options["LAKEWRIGHT_JAVA_OPTIONS"] = f"-XX:SharedArchiveFile={archive} {late}"
    return account.run(*COMMAND, *arguments, **options)


def deploy(account, environment, **options):
    """Terraform's part, then apply. Gives what apply printed."""
    account.deploy(environment.path)
    return lakewright_in(account, environment, "apply", **options)


def lakewright(*arguments, cwd=CHECKOUT, env=None):
    """Runs bin/lakewright, or the command in $LAKEWRIGHT, and returns the finished process."""
    return subprocess.run(
        [*COMMAND, *arguments],
        cwd=cwd,
        env={**os.environ, **(env or {})},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )


def write_launcher(path):
    path.parent.mkdir(parents=True)
    path.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, COMMAND))} "$@"\n')
    path.chmod(0o755)


def write_parquet(path, rows, **options):
    """Writes a pyarrow table, or a dict of columns."""
    path.parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.table(rows), path, **options)


class Project:
    """A folder with specs/ in it. It starts with PROJECT_FILE as its lakewright.yaml."""

    def __init__(self, folder):
        self.folder = folder
        self.specs = folder / "specs"
        self.spec("lakewright.yaml", PROJECT_FILE)

    def spec(self, name, text):
        path = self.specs / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text), encoding="utf-8")
        return self

    def sample(self, name, rows, **options):
        """Writes specs/samples/NAME."""
        write_parquet(self.specs / "samples" / name, rows, **options)
        return self

    def run(self, *arguments):
        return lakewright(*arguments, cwd=self.folder)

    def generate(self, environment="prod"):
        output = self.folder / "generated"
        if warm_java.ENABLED:
            warm_java.run(["generate", "--specs", self.specs, "--out", output], os.environ)
        else:
            done = self.run("generate")
            assert done.returncode == 0, done.stderr
        return Environment(output / environment)
