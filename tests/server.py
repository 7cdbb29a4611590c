"""A real `moothall serve` on a free loopback port, for browser tests and benchmarks."""

import os
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from tests import migrated

ROOT = Path(__file__).parent.parent


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    def __init__(self, data, **env):
        self.data = Path(data)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.data / "server.log"
        inherited = {
            name: value
            for name, value in os.environ.items()
            if name not in {"DATABASE_URL", "REDIS_URL", "EMAIL_URL", "DJANGO_SETTINGS_MODULE"}
        }
        self.env = {
            "MOOTHALL_QUOTA_SCALE": "100",
            **inherited,
            "MOOTHALL_DATA": str(data),
            "PORT": str(self.port),
            **env,
        }

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()

    def start(self):
        """`launch` is for a test of the very first start, which migrates."""
        database = self.data / "moothall.sqlite3"
        if "DATABASE_URL" not in self.env and not database.exists():
            migrated.copy_to(database)
        self.launch()
        self.wait_until_ready()

    def launch(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, "manage.py", "serve"],
                cwd=ROOT,
                env=self.env,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )

    def wait_until_ready(self):
        assert "Moothall is at" in self.process.stdout.readline(), self.log.read_text()
        self.welcome = iter(self.process.stdout)

    def instructor_link(self):
        """An unused link: first the one printed at start, then those of `moothall invite`."""
        if self.sql("SELECT 1 FROM games_person WHERE is_instructor"):
            self.welcome = iter(())
        printed = next((line for line in self.welcome if "first instructor" in line), None)
        self.welcome = iter(())
        printed = printed or self.command("invite")
        return self.url + urlsplit(printed.split()[-1]).path

    def command(self, *arguments):
        command = [sys.executable, "manage.py", *arguments]
        return subprocess.check_output(command, cwd=ROOT, env=self.env, text=True)

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def sql(self, statement, *values):
        """On either database, with `?` for each value."""
        if url := self.env.get("DATABASE_URL"):
            with psycopg.connect(url, autocommit=True) as db:
                cursor = db.execute(statement.replace("?", "%s"), values or None)
                return cursor.fetchall() if cursor.description else []
        with closing(sqlite3.connect(self.data / "moothall.sqlite3", timeout=20)) as db, db:
            return db.execute(statement, values).fetchall()
