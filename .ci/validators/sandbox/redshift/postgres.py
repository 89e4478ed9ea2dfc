"""PostgreSQL servers on loopback. Roles belong to a server, so each account has its own."""

import collections
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import threading
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

import pg8000.native as pg

from sandbox import servers
from sandbox.protocol import SqlError

PROGRAMS = Path("/usr/lib/postgresql/15/bin")
SUPERUSER, DATABASE = "admin", "dev"
SCRIPTS = ["functions", "types", "tables", "views", "system_views"]
SETTINGS = {
    # [c_serial_isolation] Snapshot isolation, which a transaction's first query fixes.
    "default_transaction_isolation": "repeatable read",
    # [r_QUOTE_LITERAL] A backslash in text is an escape.
    "standard_conforming_strings": "off",
    "escape_string_warning": "off",
    "timezone": "UTC",
    "listen_addresses": "127.0.0.1",
    "unix_socket_directories": "",
    "max_locks_per_transaction": "1024",
    "shared_buffers": "32MB",
    "autovacuum": "off",
    "fsync": "off",
    "jit": "off",
    "password_encryption": "md5",
}
# By the oid of the type. Any other value stays text.
READERS = {16: lambda text: text == "t", 20: int, 21: int, 23: int, 26: int}
READERS |= {700: float, 701: float, 1700: Decimal, 17: lambda text: bytes.fromhex(text[2:])}
# With subprocess's own `user`, each start would first copy this large process.
AS_SERVER = ["setpriv", "--reuid=postgres", "--clear-groups"] if os.geteuid() == 0 else []


@dataclass
class Result:
    columns: list  # pg8000's descriptions, or None for a statement that is no query
    rows: list
    count: int

    def values(self):
        return [tuple(row) for row in self.rows or []]


class Session:
    def __init__(self, port, user):
        self.user = user
        try:
            self.connection = pg.Connection(user, "127.0.0.1", DATABASE, port, ssl_context=False)
        except pg.DatabaseError as error:
            raise SqlError(f"FATAL: {error.args[0]['M']}") from None
        self.connection._usock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.connection.pg_types = collections.defaultdict(lambda: str, READERS)
        ((self.pid,),) = self.run("SELECT pg_backend_pid()").rows

    @property
    def in_transaction(self):
        return self.connection._transaction_status != b"I"

    def run(self, text):
        """Takes PostgreSQL's own SQL."""
        try:
            rows = self.connection.run(text)
        except pg.DatabaseError as error:
            fields = error.args[0]
            context = fields.get("W", "") if fields.get("W", "").startswith("COPY") else ""
            raise SqlError(f"ERROR: {fields['M']} {fields.get('D', context)}".strip()) from None
        except pg.InterfaceError as error:
            raise SqlError(f"ERROR: {error}") from None
        return Result(self.connection.columns, rows, self.connection.row_count)


class Server(ExitStack):
    def __init__(self, folder, *options):
        super().__init__()
        self.port = servers.free_port()
        self.idle = collections.defaultdict(list)
        command = [*AS_SERVER, PROGRAMS / "postgres", "-D", folder / "data"]
        command += ["-p", str(self.port), *options]
        command += [f"--{name}={value}" for name, value in SETTINGS.items()]
        ready = "ready to accept connections"
        # SIGQUIT stops it at once, since nobody wants its data.
        self.enter_context(servers.running(command, folder, ready, signal.SIGQUIT, cwd=folder))
        self.variables = {"PGHOST": "127.0.0.1", "PGPORT": str(self.port)}
        self.variables |= {"PGUSER": SUPERUSER, "PGDATABASE": DATABASE}

    def connect(self, user=SUPERUSER):
        # Another user is not kept waiting in a pool, so that it can be dropped or renamed.
        try:
            return self.idle[user].pop()
        except IndexError:
            return Session(self.port, user)

    def release(self, session):
        """[data-api] Temporary tables and settings end with the call."""
        if session.user != SUPERUSER:
            return session.connection.close()
        if session.in_transaction:
            session.run("ROLLBACK")
        session.run("DISCARD ALL")
        return self.idle[SUPERUSER].append(session)

    @contextmanager
    def session(self, user=SUPERUSER):
        session = self.connect(user)
        try:
            yield session
        finally:
            self.release(session)

    def run(self, text):
        with self.session() as session:
            return session.run(text).values()


class Postgres:
    """Prepares one data folder, and starts each server on a copy."""

    def __init__(self, folder):
        self.folder, self.lock, self.prepared = folder, threading.Lock(), False

    def prepare(self):
        self.folder.mkdir()
        give_to_server(self.folder)
        options = {"cwd": self.folder, "check": True, "stdout": subprocess.DEVNULL}
        create = [*AS_SERVER, PROGRAMS / "initdb", "-D", "data", "-U", SUPERUSER, "-A", "trust"]
        create += ["-E", "UTF8", "--no-locale", "--no-sync", "--wal-segsize=1"]
        subprocess.run(create, **options)
        here = Path(__file__).parent
        scripts = [(here / f"{name}.sql").read_text() for name in SCRIPTS]
        # Without a server, a statement ends at a semicolon and an empty line.
        alone = [*AS_SERVER, PROGRAMS / "postgres", "--single", "-j", "-D", "data", "-F", "-O"]
        alone += ["--exit_on_error=on", "--log_checkpoints=off"]
        renaming = f"ALTER DATABASE postgres RENAME TO {DATABASE}"
        subprocess.run([*alone, "template1"], input=renaming, text=True, **options)
        subprocess.run([*alone, DATABASE], input="\n".join(scripts), text=True, **options)
        self.prepared = True

    @contextmanager
    def server(self):
        with self.lock:
            if not self.prepared:
                self.prepare()
        with tempfile.TemporaryDirectory(dir=self.folder) as name:
            give_to_server(name)
            # The templates' files are two thirds of the folder, and nothing here reads them.
            copy = "tar -c --exclude=data/base/[14]/* data | tar -x -C $0"
            subprocess.run([*AS_SERVER, "sh", "-fc", copy, name], cwd=self.folder, check=True)
            with Server(Path(name)) as server:
                yield server


def give_to_server(folder):
    if AS_SERVER:
        shutil.chown(folder, "postgres")
