"""A client for the Trino server of the `trino` fixture."""

import json
import os
import time
from urllib.request import Request, urlopen


class TrinoError(Exception):
    pass


class Trino:
    def wait_for_worker(self):
        """It says that it has started a few seconds before it can write or scan a table."""
        for _ in range(120):
            try:
                self.rows("CREATE SCHEMA IF NOT EXISTS hive.start")
                self.rows("CREATE TABLE IF NOT EXISTS hive.start.probe AS SELECT 1 AS n")
                return self.rows("SELECT n FROM hive.start.probe")
            except TrinoError:
                time.sleep(0.5)
        raise TrinoError("No worker has joined.")

    def rows(self, sql, catalog="awsdatacatalog", schema=None, session=None):
        """Runs one statement. The catalogs are listed in .ci/install-validators."""
        headers = {
            "X-Trino-User": "test",
            "X-Trino-Catalog": catalog,
            "X-Trino-Time-Zone": "UTC",
            "X-Trino-Client-Capabilities": "PARAMETRIC_DATETIME",
        }
        if schema:
            headers["X-Trino-Schema"] = schema
        if session:
            headers["X-Trino-Session"] = session
        url = f"http://127.0.0.1:{os.environ['TRINO_PORT']}/v1/statement"
        request, rows = Request(url, sql.strip().rstrip(";").encode(), headers), []
        while request:
            with urlopen(request, timeout=300) as response:
                reply = json.load(response)
            if "error" in reply:
                raise TrinoError("{errorName}: {message}".format(**reply["error"]))
            rows += [tuple(row) for row in reply.get("data", [])]
            request = reply.get("nextUri")
        return rows
