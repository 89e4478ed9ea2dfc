"""A client for the Trino server of the `trino` fixture."""

import json
import os
from urllib.request import Request, urlopen


class TrinoError(Exception):
    pass


class Trino:
    def rows(self, sql, catalog="awsdatacatalog", schema=None):
        """Runs one statement. The catalogs are listed in .ci/install-validators."""
        headers = {
            "X-Trino-User": "test",
            "X-Trino-Catalog": catalog,
            "X-Trino-Time-Zone": "UTC",
            "X-Trino-Client-Capabilities": "PARAMETRIC_DATETIME",
        }
        if schema:
            headers["X-Trino-Schema"] = schema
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
