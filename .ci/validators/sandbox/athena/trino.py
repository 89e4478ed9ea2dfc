"""One Trino server for all accounts. It starts at the first statement that needs it."""

import json
import os
import signal
import threading
import time
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from sandbox import servers
from sandbox.protocol import SqlError

DIRECT = build_opener(ProxyHandler({}))
# The tables have a few rows, so all the time goes into planning and into starting tasks.
SMALL = {
    "task_concurrency": 1,
    "max_hash_partition_count": 1,
    "min_hash_partition_count": 1,
    "join_reordering_strategy": "NONE",
    "join_distribution_type": "PARTITIONED",
    "enable_dynamic_filtering": "false",
    "enable_stats_calculator": "false",
    "collect_plan_statistics_for_all_queries": "false",
    "distributed_sort": "false",
}


@dataclass
class Rows:
    columns: list = field(default_factory=list)  # each with a name and a type
    rows: list = field(default_factory=list)
    changed: int = None  # for a statement that is no query


class Trino(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder, self.lock, self.url = folder, threading.Lock(), None

    def start(self):
        home = Path(os.environ["VALIDATORS"], "opt/trino/opt/trino-server")
        (self.folder / "plugin").mkdir(parents=True)
        for plugin in "hive", "iceberg":
            (self.folder / "plugin" / plugin).symlink_to(home / "plugin" / plugin)
        port = servers.free_port()
        url = f"http://127.0.0.1:{port}"
        settings = {
            "coordinator": "true",
            "node-scheduler.include-coordinator": "true",
            "node.environment": "sandbox",
            "node.bind-ip": "127.0.0.1",
            "node.internal-address": "127.0.0.1",
            "http-server.log.enabled": "false",
            "http-server.http.port": port,
            "discovery.uri": url,
            "plugin.dir": self.folder / "plugin",
            "catalog.management": "dynamic",
            "catalog.store": "memory",
            # The limit of 100 open partitions counts per writer: one writer makes it exact.
            "task.min-writer-count": 1,
            "task.max-writer-count": 1,
        }
        config = self.folder / "config.properties"
        config.write_text("".join(f"{name}={value}\n" for name, value in settings.items()))
        command = ["java", "-Xmx3G", "-Xms1G", "-Xmn400m", "-XX:+UseSerialGC"]
        command += ["-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote"]
        command += ["-XX:+UseTransparentHugePages", "-XX:TieredStopAtLevel=1"]
        # At this level the cache has 48 MB, and once that is full Java interprets new code.
        command += ["-XX:ReservedCodeCacheSize=400m"]
        command += ["-Djdk.attach.allowAttachSelf=true", f"-Dconfig={config}"]
        command += ["-Dcom.amazonaws.sdk.disableEc2Metadata=true"]
        command += ["-cp", f"{home}/lib/*", "io.trino.server.TrinoServer"]
        direct = {k: v for k, v in os.environ.items() if not k.lower().endswith("_proxy")}
        options = {"cwd": self.folder, "env": direct}
        self.enter_context(
            servers.running(command, self.folder, "SERVER STARTED", signal.SIGKILL, **options)
        )
        iceberg = {"iceberg.catalog.type": "TESTING_FILE_METASTORE"}
        iceberg["iceberg.extended-statistics.enabled"] = "false"
        iceberg["hive.metastore.catalog.dir"] = f"file://{self.folder}/iceberg"
        send(url, create_catalog("iceberg", "iceberg", iceberg))
        wait_for_worker(url)
        self.url = url

    def run(self, sql, catalog="iceberg", schema=None, execution=None):
        with self.lock:
            if not self.url:
                self.start()
        return send(self.url, sql, catalog, schema, execution)


def create_catalog(name, connector, settings):
    listed = ", ".join(f"\"{key}\" = '{value}'" for key, value in settings.items())
    return f"CREATE CATALOG {name} USING {connector} WITH ({listed})"


def wait_for_worker(url):
    """It says that it has started a few seconds before it can write or scan a table."""
    send(url, "CREATE SCHEMA iceberg.start")
    for _ in range(120):
        try:
            return send(url, "CREATE TABLE iceberg.start.probe AS SELECT 1 AS n")
        except SqlError:
            time.sleep(0.5)
    raise SqlError("No worker has joined Trino.")


def send(url, sql, catalog=None, schema=None, execution=None):
    headers = {"X-Trino-User": "sandbox", "X-Trino-Time-Zone": "UTC"}
    headers["X-Trino-Client-Capabilities"] = "PARAMETRIC_DATETIME"
    headers["X-Trino-Session"] = ",".join(f"{name}={value}" for name, value in SMALL.items())
    headers |= {"X-Trino-Catalog": catalog} if catalog else {}
    headers |= {"X-Trino-Schema": schema} if schema else {}
    request, result = Request(f"{url}/v1/statement", sql.encode(), headers), Rows()
    while request:
        with DIRECT.open(request, timeout=300) as response:
            reply = json.load(response)
        if "error" in reply:
            raise SqlError("{errorName}: {message}".format(**reply["error"]))
        result.columns = reply.get("columns", result.columns)
        result.rows += [tuple(row) for row in reply.get("data", [])]
        if "updateType" in reply:
            result.changed = reply.get("updateCount", 0)
        request = reply.get("nextUri")
        if request and execution and execution.cancelled:
            DIRECT.open(Request(request, method="DELETE"), timeout=60).close()
            raise SqlError("Query cancelled by user")
    return result
