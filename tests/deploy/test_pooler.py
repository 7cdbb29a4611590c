"""Behind a real PgBouncer in transaction mode, as docs/deploying.md sets it up."""

import json
import secrets
import subprocess
import sys
from contextlib import ExitStack

import psycopg
import pytest

from games.server.startup_checks import START_LOCK
from tests.deploy.test_campus import EVENTS, exchange_moves
from tests.deploy.visitors import Caller
from tests.server import ROOT, Server
from tests.services import PgBouncer, PostgreSQL, require
from tests.waiting import until

pytestmark = pytest.mark.xdist_group("pooler")

REACHES = """
from games.db import availability
availability.note_fault()
print(availability.check_reachable())
"""
PREPARES = """
from django.db import connection
connection.ensure_connection()
print(connection.connection.prepare_threshold)
"""


@pytest.fixture(scope="module")
def pooler(postgres):
    require(PgBouncer.program)
    with PgBouncer(postgres) as pooler:
        yield pooler


def manage(server, *arguments, **env):
    command = [sys.executable, "manage.py", *map(str, arguments)]
    return subprocess.check_output(command, cwd=ROOT, env=server.env | env, text=True, timeout=120)


def left_in_sessions(pooler, name):
    """Each open transaction holds another of the pooler's sessions."""
    left = (
        "SELECT statement FROM pg_prepared_statements UNION SELECT statement FROM pg_cursors "
        "WHERE name > '' UNION SELECT 'lock' FROM pg_locks "
        "WHERE locktype = 'advisory' AND pid = pg_backend_pid()"
    )
    with ExitStack() as held:
        each = [held.enter_context(psycopg.connect(pooler.url(name))) for _ in range(pooler.size)]
        return [row for session in each for row in session.execute(left)]


def test_two_starts_a_game_a_backup_and_a_restore(pooler, postgres, redis, tmp_path_factory):
    name = postgres.new_database().rpartition("/")[2]
    postgres.sql(f"ALTER DATABASE {name} SET timezone = 'Asia/Tokyo'")
    env = {
        "DATABASE_URL": pooler.url(name),
        "REDIS_URL": redis.url,
        "MOOTHALL_SECRET_KEY": secrets.token_hex(32),
        "MOOTHALL_BEHIND_PROXY": "on",
    }
    first, second = servers = [Server(tmp_path_factory.mktemp("data"), **env) for _ in range(2)]
    file = first.data / "backup.zip"
    with ExitStack() as running:
        with psycopg.connect(postgres.url(name), autocommit=True) as third:
            third.execute("SELECT pg_advisory_lock(%s)", [START_LOCK])
            for server in servers:
                server.launch()
                running.callback(server.kill)
            until(lambda: all("Waiting for another" in each.log.read_text() for each in servers))
        for server in servers:
            server.wait_until_ready()

        ana, ben = (Caller(server.port) for server in servers)
        room = exchange_moves(ana, ben).split("/")[2]
        founding = {"name": "Moot", "founder": "Ana", "time_zone": "UTC", "joining": "invited"}
        game = ana.post("/rigornomic/found/", agreed="on", **founding).removesuffix("citizens/")
        assert json.loads(ana.ask(game + "export.json").text)["rules"]
        manage(first, "backup", file)
        assert not any("Traceback" in server.log.read_text() for server in servers)

    second.sql("DELETE FROM validity_event")
    manage(second, "restore", file, "--overwrite")
    assert [seat for seat, _ in second.sql(EVENTS, room)] == [1, 2]
    assert left_in_sessions(pooler, name) == []


@pytest.mark.parametrize(
    ("pooled", "option", "threshold"),
    [
        (False, "", "1"),
        (False, "?prepare_threshold=off", "None"),
        (True, "?prepare_threshold=1", "1"),
    ],
)
def test_statements_are_prepared_on_a_direct_connection_or_as_the_address_says(
    pooler, postgres, tmp_path, pooled, option, threshold
):
    server = Server(tmp_path, DATABASE_URL=(pooler if pooled else postgres).url() + option)
    assert manage(server, "shell", "-v0", "-c", PREPARES).strip() == threshold


def test_a_pooler_that_answers_is_not_taken_for_the_database(pooler, tmp_path):
    with PostgreSQL() as postgres, PgBouncer(postgres, patience=1) as impatient:
        postgres.stop()
        server = Server(tmp_path, DATABASE_URL=impatient.url())
        assert manage(server, "shell", "-v0", "-c", REACHES).strip() == "False"
