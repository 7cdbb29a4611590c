"""`moothall demo`, run as a person runs it."""

import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, build_opener

import pytest
from django.core.management import CommandError, call_command
from django.urls import NoReverseMatch

from games.demo.entrances import open_entrance
from games.play.demo_parts import Entrance
from tests.server import ROOT, free_port


def test_the_demo_serves_a_played_term_and_leaves_nothing_behind(tmp_path):
    real, scratch, port = tmp_path / "real", tmp_path / "scratch", free_port()
    real.mkdir()
    scratch.mkdir()
    env = os.environ | {
        "TMPDIR": str(scratch),
        "XDG_DATA_HOME": str(real),
        "MOOTHALL_DATA": str(real / "data"),
        "DATABASE_URL": f"sqlite:///{real}/real.sqlite3",
        # A server that read either of these would refuse to start.
        "REDIS_URL": "nonsense",
        "EMAIL_URL": "nonsense",
    }
    command = [sys.executable, "manage.py", "demo", "--port", str(port)]
    with subprocess.Popen(command, cwd=ROOT, env=env, stdout=subprocess.PIPE, text=True) as demo:
        try:
            first, _, *entrances = (demo.stdout.readline() for _ in range(6))
            assert first == f"Moothall is at http://localhost:{port}/ (Ctrl-C stops it)\n"
            check_pages(*(line.split()[-1] for line in entrances))
            (database,) = scratch.glob("*/moothall.sqlite3")
            check_rows(database)
        finally:
            demo.send_signal(signal.SIGTERM)
    assert demo.returncode == 0
    assert not [*real.iterdir(), *scratch.iterdir()]


def check_pages(instructor, student, citizen, assistant):
    cookies = HTTPCookieProcessor()
    browser = build_opener(cookies)
    course = browser.open(instructor).url
    mistakes = browser.open(course + "mistakes/").read().decode()
    assert "The step does not fit its rule" in mistakes
    assert "PLAIN LANGUAGE" in mistakes
    assert "fire drill" in browser.open(course + "log/").read().decode()
    assert "Course grade" in browser.open(course + "grades/").read().decode()
    assert "4 students to mark" in browser.open(course + "assignments/").read().decode()
    assert browser.open(student).url.endswith("/classroom/")
    assert "4-day streak" in browser.open(urljoin(student, "/")).read().decode()
    assert "Vote on Prop 7" in browser.open(citizen).read().decode()
    today = browser.open(assistant).read().decode()
    assert "Week 6 (Morning)" in today
    assert "Afternoon" not in today
    assert all(cookie.name.startswith("moothall_demo_") for cookie in cookies.cookiejar)


def check_rows(database):
    with closing(sqlite3.connect(database)) as db:

        def found(query):
            return {value for (value,) in db.execute(f"SELECT {query}")}

        assert found("outcome FROM games_seat") == {"won", "lost", "middle", "drawn"}
        assert found("team FROM games_placing") == {None, 1, 2, 3}
        for game in ("validity", "plainlang"):
            assert found(f"sustained FROM {game}_event") == {None, True, False}
        assert found("stage FROM games_hour") == {"ended", "planned"}
        assert found("date(started_at) = date FROM games_hour WHERE stage = 'ended'") == {True}
        assert found("date(created_at) < date('now') FROM games_room") == {True}
        assert found("status FROM rigornomic_proposal") == {"accepted", "finalized"}
        assert found("verdict FROM assignments_attempt") == {"right", "wrong", "undecided"}
        assert found("given FROM assignments_groupmark") == {100}
        assert found("section_id IS NULL FROM assignments_extension") == {True, False}
        assert found("section_id IS NULL FROM games_hour WHERE stage = 'ended'") == {True, False}
        assert found("timing FROM assignments_attempt") == {0, 1}
        assert found("decision FROM rigornomic_case") == {"true"}
        assert found("winner_id IS NULL FROM rigornomic_cycle") == {True, False}
        assert found("max(value + 0) > 10 FROM rigornomic_cell") == {True}


def test_an_ordinary_server_has_no_way_in_and_is_never_filled(ana):
    with pytest.raises(NoReverseMatch):
        open_entrance(Entrance("anyone", ana.person, "/"))
    with pytest.raises(CommandError, match="keeps it from real data"):
        call_command("demo")
