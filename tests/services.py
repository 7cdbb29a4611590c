"""Real PostgreSQL, PgBouncer and Redis servers on free loopback ports, as the system has them."""

import os
import pwd
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
import psycopg
import pytest
import redis

from tests.server import free_port


def find_program(name):
    """Debian keeps PostgreSQL's server programs off PATH."""
    folders = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    return shutil.which(name, path=os.pathsep.join([*folders, os.environ["PATH"], "/usr/sbin"]))


def require(program):
    """Leave the test out where the program is missing. CI leaves nothing out."""
    if not find_program(program):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")


class Service:
    """It keeps its port and its data across `stop` and `start`."""

    program = ""
    stop_signal = signal.SIGTERM
    owner = {}

    def __init__(self):
        self.port = free_port()

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix=f"moothall-{self.program}-"))
        self.prepare()
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def prepare(self):
        return

    def avoid_root(self):
        """For a program that refuses to run as root."""
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            self.owner = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)

    def start(self):
        with (self.folder / "log").open("a") as log:
            command = [find_program(self.program), *self.arguments()]
            self.process = subprocess.Popen(
                command, cwd=self.folder, stdout=log, stderr=log, **self.owner
            )
        while not self.answers():
            assert self.process.poll() is None, (self.folder / "log").read_text()
            time.sleep(0.05)

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait()

    @contextmanager
    def frozen(self):
        """It keeps its connections and answers nothing, as across a cut cable."""
        root = psutil.Process(self.process.pid)
        root.suspend()
        family = [root, *root.children()]
        try:
            for process in family:
                process.suspend()
            yield
        finally:
            for process in reversed(family):
                process.resume()


class Redis(Service):
    program = "redis-server"

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def arguments(self):
        return ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def answers(self):
        try:
            with redis.Redis.from_url(self.url, retry=None) as client:
                return client.ping()
        except redis.ConnectionError:
            return False


class PostgreSQL(Service):
    program = "postgres"
    stop_signal = signal.SIGINT

    def __init__(self, durable=False):
        super().__init__()
        self.durable = durable
        self.databases = 0

    def url(self, database="postgres"):
        return f"postgres://moothall@127.0.0.1:{self.port}/{database}"

    def prepare(self):
        self.avoid_root()
        options = ["-U", "moothall", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "--no-sync"]
        subprocess.run(
            [find_program("initdb"), "data", *options],
            cwd=self.folder,
            check=True,
            capture_output=True,
            **self.owner,
        )

    def arguments(self):
        quick = [] if self.durable else ["-F"]
        return ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", "", *quick]

    def answers(self):
        try:
            return bool(self.sql("SELECT 1"))
        except psycopg.OperationalError:
            return False

    def sql(self, statement, *values, database="postgres"):
        with psycopg.connect(self.url(database), autocommit=True) as connection:
            cursor = connection.execute(statement, values or None)
            return cursor.fetchall() if cursor.description else []

    def new_database(self):
        """The URL of an empty database."""
        self.databases += 1
        self.sql(f"CREATE DATABASE moothall_{self.databases}")
        return self.url(f"moothall_{self.databases}")


class PgBouncer(Service):
    """In transaction mode, with few sessions, each of which is used in turn."""

    program = "pgbouncer"
    stop_signal = signal.SIGKILL  # Newer versions answer SIGTERM by waiting for their clients.
    size = 3
    url, sql, answers = PostgreSQL.url, PostgreSQL.sql, PostgreSQL.answers

    def __init__(self, postgres, patience=120):
        super().__init__()
        self.postgres, self.patience = postgres, patience

    def prepare(self):
        self.avoid_root()
        lines = [
            "[databases]",
            f"* = host=127.0.0.1 port={self.postgres.port} user=moothall",
            "[pgbouncer]",
            "listen_addr = 127.0.0.1",
            f"listen_port = {self.port}",
            "unix_socket_dir =",
            "auth_type = any",
            "pool_mode = transaction",
            f"default_pool_size = {self.size}",
            f"query_wait_timeout = {self.patience}",
            "server_round_robin = 1",
        ]
        (self.folder / "pgbouncer.ini").write_text("\n".join(lines) + "\n")

    def arguments(self):
        return ["pgbouncer.ini"]
