"""A setting that cannot work is refused at start."""

import threading
import uuid
from contextlib import contextmanager

import pytest
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from config import environment
from games.models import Heartbeat
from games.play import outage_credit
from games.server import startup_checks
from tests.deploy.visitors import Caller
from tests.server import Server


def refusal_of(server):
    server.launch()
    try:
        assert server.process.wait(60) == 1
    finally:
        server.kill()
    said = server.log.read_text()
    assert "Traceback" not in said
    assert "sesame" not in said
    return said


@pytest.mark.parametrize(
    ("read", "name", "value"),
    [
        *((environment.port, "PORT", each) for each in ("http", "0", "65536", "-1", "9" * 5000)),
        (environment.public_url, "MOOTHALL_URL", "games.example.edu"),
        (environment.public_url, "MOOTHALL_URL", "https://example.edu/games"),
        (environment.public_url, "MOOTHALL_URL", "https://"),
        (environment.public_url, "MOOTHALL_URL", "https://[::1"),
        (environment.public_url, "MOOTHALL_URL", "https://ana:sesame@example.edu"),
        (environment.database, "DATABASE_URL", "moothall"),
        (environment.database, "DATABASE_URL", "mysql://ana:sesame@localhost/moothall"),
        (environment.database, "DATABASE_URL", "postgres://ana:sesame/1@localhost/moothall"),
        (environment.database, "DATABASE_URL", "postgres://ana:sesame@localhost"),
        (environment.database, "DATABASE_URL", "sqlite://:memory:"),
        (environment.database, "DATABASE_URL", "postgres:///moothall?prepare_threshold=never"),
        (environment.redis_url, "REDIS_URL", "localhost:6379"),
        (environment.redis_url, "REDIS_URL", "redis://:sesame@localhost:port"),
        (environment.mail, "EMAIL_URL", "smtp://ana:sesame@localhost"),
        (environment.mail, "EMAIL_URL", "localhost"),
        (lambda: environment.flag("MOOTHALL_DEBUG"), "MOOTHALL_DEBUG", "perhaps"),
    ],
    ids=lambda each: each[:40] if isinstance(each, str) else "",
)
def test_a_malformed_setting_is_named_and_its_password_is_not(monkeypatch, read, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(SystemExit, match=name) as stopped:
        read()
    assert "sesame" not in str(stopped.value)


def test_the_public_address_is_read_as_a_browser_writes_it(monkeypatch):
    monkeypatch.setenv("MOOTHALL_URL", " HTTPS://Games.Example.edu:443/ ")
    assert environment.public_url() == "https://games.example.edu"


def test_the_command_refuses_a_malformed_setting(tmp_path):
    assert "PORT must be a number" in refusal_of(Server(tmp_path, PORT="http"))


def test_an_unreachable_database(tmp_path):
    url = f"postgres://ana:sesame@/moothall?host={tmp_path}"
    assert "DATABASE_URL cannot be reached" in refusal_of(Server(tmp_path, DATABASE_URL=url))


def test_an_unreachable_redis(settings, tmp_path):
    settings.REDIS_URL = f"unix://:sesame@{tmp_path}/redis"
    with (
        pytest.raises(CommandError, match="REDIS_URL cannot be reached"),
        startup_checks.starting_alone(),
    ):
        pytest.fail("It started")


def test_a_laptop_runs_one_process_and_believes_no_proxy(tmp_path):
    with Server(tmp_path, MOOTHALL_URL="https://games.example.edu") as first:
        assert "the same REDIS_URL" in refusal_of(Server(tmp_path))
        page = Caller(first.port).ask("/")
        assert (page.status, page.headers["Strict-Transport-Security"]) == (200, None)


def test_a_database_from_a_newer_version(transactional_db, settings, redis, request):
    settings.REDIS_URL = redis.url
    recorder = MigrationRecorder(connection)
    recorder.record_applied("games", "9999_later")
    request.addfinalizer(lambda: recorder.record_unapplied("games", "9999_later"))
    with pytest.raises(CommandError, match=r"newer.*9999_later"), startup_checks.starting_alone():
        pytest.fail("It started")


@contextmanager
def another_process(**marks):
    """Its heartbeat alone, which is all that a newcomer sees of a process on another layer."""
    row = Heartbeat.objects.create(process=uuid.uuid4(), at=timezone.now(), **marks)
    done = threading.Event()

    def beat():
        while not done.wait(0.02):
            Heartbeat.objects.filter(pk=row.pk).update(at=timezone.now())
        connection.close()

    heart = threading.Thread(target=beat)
    heart.start()
    try:
        yield
    finally:
        done.set()
        heart.join()


@pytest.fixture
def on_redis(transactional_db, settings, monkeypatch, tmp_path):
    settings.REDIS_URL = f"unix://{tmp_path}/redis"
    monkeypatch.setattr(outage_credit, "OUTAGE", outage_credit.TICK)


@pytest.mark.parametrize(
    ("marks", "reason"),
    [
        ({"key_mark": "other"}, "different secret key"),
        ({"layer_mark": ""}, "without Redis"),
        ({"layer_mark": "other"}, "cannot be heard"),
    ],
)
def test_a_live_process_with_other_settings(on_redis, marks, reason):
    with another_process(**marks), pytest.raises(CommandError, match=reason):
        startup_checks.join_the_others()


def test_a_process_that_was_just_killed_is_no_obstacle(on_redis):
    Heartbeat.objects.create(process=uuid.uuid4(), at=timezone.now(), layer_mark="")
    startup_checks.join_the_others()
    assert Heartbeat.objects.count() == 2
