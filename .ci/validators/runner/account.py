"""Runs apply.sh against a stand-in, with the real AWS CLI or a quick imitation of it."""

import functools
import json
import os
import shlex
import socketserver
import subprocess
import threading
from pathlib import Path

import boto3
import botocore
import jmespath
from botocore.exceptions import ClientError

from runner.standin import StandIn

# Debian's CLI v2 is too old to read AWS_ENDPOINT_URL or to know S3 Tables.
REAL_CLI = """#!/bin/sh
[ "$1" != s3tables ] || export AWS_DATA_PATH={models}
exec /usr/bin/aws --endpoint-url {url} "$@"
"""

# The real one takes most of a second to start. This hands its arguments to `imitate`.
QUICK_CLI = """#!/bin/bash
exec 5<>/dev/tcp/127.0.0.1/{port}
{{ printf '%s\\0' "$@"; echo; }} >&5
read -r status <&5
IFS= read -r -d '' text <&5
printf '%s\\n' "$text" >&$((status ? 2 : 1))
exit "$status"
"""


def imitate(client, service, command, *words):
    """As much of the CLI as apply.sh uses. botocore still checks each input."""
    words = [word for word in words if word != "--no-paginate"]
    options = dict(zip(words[::2], words[1::2]))
    request = json.loads(Path(options.pop("--cli-input-json").removeprefix("file://")).read_bytes())
    query, output = options.pop("--query", "@"), options.pop("--output", "json")
    request |= {name.title().replace("-", ""): value for name, value in options.items()}
    operation, client = command.replace("-", "_"), client(service)
    if client.can_paginate(operation):
        reply = client.get_paginator(operation).paginate(**request).build_full_result()
    else:
        reply = getattr(client, operation)(**request)
    value = jmespath.search(query, reply)
    if output == "json":
        return json.dumps(value, indent=4, default=str)
    return "\t".join(map(str, value if isinstance(value, list) else [value]))


class QuickCli(socketserver.StreamRequestHandler):
    def handle(self):
        words = self.rfile.readline().decode().split("\0")[:-1]
        try:
            answer = f"0\n{imitate(self.server.client, *words)}"
        except ClientError as error:
            answer = f"254\n\n{error}"
        except Exception as error:
            answer = f"252\n{error!r}"
        self.wfile.write(answer.encode())


class Account(StandIn):
    def __init__(self, folder, redshift, athena, real_cli=False):
        super().__init__(redshift, athena)
        self.client = functools.cache(lambda service: boto3.client(service, endpoint_url=self.url))
        self.quick = socketserver.ThreadingTCPServer(("127.0.0.1", 0), QuickCli)
        self.quick.client, self.quick.daemon_threads = self.client, True
        threading.Thread(target=self.quick.serve_forever, args=[0.01], daemon=True).start()
        self.folder = folder
        folder.mkdir(parents=True)
        models = shlex.quote(str(Path(botocore.__file__).parent / "data"))
        (folder / "aws").write_text(
            REAL_CLI.format(models=models, url=self.url)
            if real_cli
            else QUICK_CLI.format(port=self.quick.server_address[1])
        )
        (folder / "aws").chmod(0o755)
        self.process = None

    def close(self):
        self.quick.shutdown()
        self.quick.server_close()
        super().close()

    def run(self, environment, *arguments, status=0, **variables):
        """Runs the environment's apply.sh from another folder, and returns all that it printed."""
        variables = {
            **os.environ,
            "PATH": f"{self.folder}:{os.environ['PATH']}",
            "TMPDIR": str(self.folder),
            "AWS_ENDPOINT_URL": self.url,
            "LC_ALL": "C",
            **variables,
        }
        with subprocess.Popen(
            [environment.path / "apply.sh", *arguments],
            cwd=self.folder,
            env=variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            start_new_session=True,
        ) as process:
            self.process = process
            printed = process.stdout.read()
        assert process.returncode == status, printed
        return printed

    def signal(self, number):
        """Signals the newest run and its children, as a terminal or a CI service does."""
        os.killpg(self.process.pid, number)
