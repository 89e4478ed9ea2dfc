"""A stand-in for one AWS account, on loopback.

It answers STS, the Redshift Data API and Athena itself, handing statements to the engines that it
is given. Every other service is moto's, in an account that no other stand-in uses.
"""

import http.client
import itertools
import json
import os
import re
import threading
import uuid
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from support.postgres import SqlError
from support.trino import TrinoError

IDENTITY = """<GetCallerIdentityResponse xmlns="https://sts.amazonaws.com/doc/2011-06-15/">
<GetCallerIdentityResult><Account>{0}</Account><Arn>arn:aws:iam::{0}:user/deployer</Arn>
</GetCallerIdentityResult></GetCallerIdentityResponse>"""

NOT_IN_A_TRANSACTION = re.compile(
    r"(?s)CREATE EXTERNAL |VACUUM|ALTER TABLE .* ALTER COLUMN .* TYPE |ALTER TABLE .* APPEND "
)
MOTO_ACCOUNTS = itertools.count(900_000_000_000)


class Refusal(Exception):
    """An error reply, with its code and message."""


@dataclass
class Execution:
    statements: list
    rows: list = field(default_factory=list)
    error: str = ""
    polls: int = 0


class StandIn:
    """`redshift` runs a list of statements as one transaction, and `athena` one in its context."""

    def __init__(self, redshift, athena, account="123456789012"):
        self.redshift, self.athena, self.account = redshift, athena, account
        self.moto_account = str(next(MOTO_ACCOUNTS))
        self.calls = []  # (operation, input) of each JSON request
        self.executions = {}
        self.tokens = {}
        self.unfinished_polls = 0
        self.before = self.after = lambda operation, request: None
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.server.stand_in = self
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self.server.shutdown()
        self.server.server_close()

    def sent(self):
        """The statements of each execution, less those that keep the ledger."""
        lists = (
            [text for text in execution.statements if "lakewright" not in text]
            for execution in self.executions.values()
        )
        return [statements for statements in lists if statements]

    def start(self, statements, token, run):
        if token in self.tokens:
            if self.executions[self.tokens[token]].statements != statements:
                raise Refusal("ValidationException", "the token was used for another request")
            return self.tokens[token]
        name = self.tokens[token] = str(uuid.uuid4())
        execution = self.executions[name] = Execution(statements)
        try:
            execution.rows = run()
        except (SqlError, TrinoError) as error:
            execution.error = str(error).strip()
        return name

    def status(self, name, running, succeeded):
        execution = self.executions[name]
        execution.polls += 1
        if execution.polls <= self.unfinished_polls:
            return running, None
        return ("FAILED", execution.error) if execution.error else (succeeded, None)

    def finished(self, name):
        if self.executions[name].polls <= self.unfinished_polls:
            raise Refusal("ValidationException", "the statement has not finished")
        return self.executions[name].rows

    def ExecuteStatement(self, request):
        statements = request.get("Sqls") or [request["Sql"]]
        if len(statements) > 40 or any(len(text.encode()) > 100_000 for text in statements):
            raise Refusal("ValidationException", "too many statements, or one too long")

        def run():
            if "Sqls" in request and any(map(NOT_IN_A_TRANSACTION.match, statements)):
                raise SqlError("ERROR: a statement cannot run inside a transaction block")
            return self.redshift(statements)

        return {"Id": self.start(statements, request.get("ClientToken") or uuid.uuid4(), run)}

    BatchExecuteStatement = ExecuteStatement

    def DescribeStatement(self, request):
        status, error = self.status(request["Id"], "STARTED", "FINISHED")
        return {"Id": request["Id"], "Status": status, "Error": error}

    def GetStatementResult(self, request):
        members = {str: "stringValue", int: "longValue", bool: "booleanValue"}
        return {
            "Records": [
                [{"isNull": True} if v is None else {members[type(v)]: v} for v in row]
                for row in self.finished(request["Id"])
            ]
        }

    def CancelStatement(self, request):
        return {"Status": True}

    def StartQueryExecution(self, request):
        text, context = request["QueryString"], request.get("QueryExecutionContext", {})
        name = self.start([text], request["ClientRequestToken"], lambda: self.athena(text, context))
        return {"QueryExecutionId": name}

    def GetQueryExecution(self, request):
        state, reason = self.status(request["QueryExecutionId"], "RUNNING", "SUCCEEDED")
        return {"QueryExecution": {"Status": {"State": state, "StateChangeReason": reason}}}

    def GetQueryResults(self, request):
        rows = [["the header"], *self.finished(request["QueryExecutionId"])]
        data = [[{} if v is None else {"VarCharValue": str(v)} for v in row] for row in rows]
        return {"ResultSet": {"Rows": [{"Data": values} for values in data]}}

    def StopQueryExecution(self, request):
        return {}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        stand_in = self.server.stand_in
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if body.startswith(b"Action=GetCallerIdentity"):
            return self.reply(200, IDENTITY.format(stand_in.account).encode())
        operation = self.headers.get("X-Amz-Target", "").rpartition(".")[2]
        request = json.loads(body) if operation else body
        operation = operation or f"{self.command} {self.path}"
        stand_in.calls.append((operation, request))
        try:
            # A test's hook may answer in the service's place.
            answer = stand_in.before(operation, request)
            if answer is None and hasattr(stand_in, operation):
                answer = getattr(stand_in, operation)(request)
            reply = self.from_moto(body) if answer is None else (200, json.dumps(answer).encode())
        except Refusal as refusal:
            reply = 400, json.dumps(dict(zip(("__type", "message"), refusal.args))).encode()
        stand_in.after(operation, request)
        return self.reply(*reply)

    do_GET = do_PUT = do_DELETE = do_POST

    def from_moto(self, body):
        moto = http.client.HTTPConnection("127.0.0.1", int(os.environ["MOTO_PORT"]))
        headers = {**self.headers, "x-moto-account-id": self.server.stand_in.moto_account}
        moto.request(self.command, self.path, body, headers)
        response = moto.getresponse()
        kept = [(k, v) for k, v in response.getheaders() if k.lower().startswith("x-amzn-error")]
        return response.status, response.read(), kept

    def reply(self, status, body, headers=()):
        try:
            self.send_response(status)
            for header in [("Content-Length", len(body)), *headers]:
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body)
        except ConnectionError:
            self.close_connection = True  # A test killed the client.

    def log_message(self, *arguments):
        pass
