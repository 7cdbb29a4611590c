import errno
import os
import re
import sqlite3
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest
import time_machine
from django.core.management import CommandError

from games.backups import archive, schema, taking
from games.models import Person, Room
from games.registry import plugin_of
from tests.games.backups.sites import THEN, Site
from tests.remote import Remote
from tests.server import ROOT, Server
from tests.validity.table import OPTIONS
from tests.waiting import until


def test_a_backup_is_private_dated_and_replaces_nothing_unasked(copy, tmp_path):
    with copy, time_machine.travel(THEN, tick=False):
        first, second = copy.back_up(), copy.back_up()
        assert first == copy.folder / "backups" / "moothall-2026-03-02-100000.zip"
        assert second.name == "moothall-2026-03-02-100000-2.zip"
        assert copy.back_up(tmp_path) == tmp_path / first.name
        assert stat.S_IMODE(first.stat().st_mode) == 0o600

        first.write_text("mine")
        with pytest.raises(CommandError, match=r"exists\. Choose another name"):
            copy.back_up(first)
        assert first.read_text() == "mine"
        copy.back_up(first, "--overwrite")
        assert first.read_bytes().startswith(b"PK")
        with pytest.raises(CommandError, match="part of what is being backed up"):
            copy.back_up(copy.sqlite, "--overwrite")
        with pytest.raises(CommandError, match="There is no folder"):
            copy.back_up(tmp_path / "missing" / "backup.zip")


def test_a_full_disk_leaves_the_old_file_and_no_scraps(copy, tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    file = tmp_path / "backup.zip"
    file.write_text("yesterday's")
    before = set(tmp_path.rglob("*"))
    monkeypatch.setattr(os, "fsync", fail)
    with copy, pytest.raises(CommandError, match=r"No space left on device\. No backup was made"):
        copy.back_up(file, "--overwrite")
    assert (set(tmp_path.rglob("*")), file.read_text()) == (before, "yesterday's")


def test_the_wrong_data_folder_gives_no_empty_backup(empty):
    with empty, pytest.raises(CommandError, match="holds no Moothall database"):
        empty.back_up()
    assert not empty.sqlite.exists()


def test_a_backup_needs_no_write_lock_and_holds_nothing_uncommitted(copy, empty):
    with closing(sqlite3.connect(copy.sqlite)) as writer:
        writer.execute("PRAGMA journal_mode=WAL")
        writer.execute("UPDATE games_person SET name = 'Uncommitted'")
        with copy:
            file = copy.back_up()
    with empty:
        empty.run("restore", file)
    assert empty.contents() == copy.contents()


def test_only_a_start_that_must_migrate_existing_data_backs_up(copy, empty):
    for site in (copy, empty):
        with site:
            assert taking.before_migrating() is None


@pytest.fixture(scope="module")
def upgraded(original, tmp_path_factory, django_db_blocker):
    """A real server, which found a migration to apply when it started."""
    with django_db_blocker.unblock(), Site(tmp_path_factory.mktemp("live")) as site:
        site.run("restore", original.file)
        site.run("migrate", "auth", "0011")
    with Server(site.folder) as server:
        yield server


def test_a_start_that_must_migrate_backs_up_first_and_says_where(upgraded, tmp_path):
    [file] = re.findall(r"backed up to (\S+-before-upgrade\.zip)", upgraded.log.read_text())
    unpacked = archive.read(file, tmp_path)
    with Site(tmp_path), schema.standing_in(schema.sqlite_file(unpacked.database)):
        assert [each.app_label for each in schema.pending()] == ["auth"]
        assert Person.objects.filter(name="Ana")
    with Site(upgraded.data):
        assert not schema.pending()


def test_restoring_under_a_running_server_is_refused(original, upgraded):
    with Site(upgraded.data) as site, pytest.raises(CommandError, match="server is running"):
        site.run("restore", original.file, "--overwrite")


def test_a_backup_during_play_holds_each_earlier_move_and_no_half_of_one(upgraded, empty, tmp_path):
    moved, stop, file = [], Event(), tmp_path / "live.zip"
    dee, eve = Remote(upgraded), Remote(upgraded)

    def play():
        while not stop.is_set():
            room = dee.post("/", name="Dee", game="validity")
            eve.post(room + "join/", name="Eve")
            dee.post(room + "start/", **OPTIONS)
            for seen, square in enumerate("wwwwii"):
                player = (dee, eve)[seen % 2]
                player.post(room + "act/", action="move", square=square, place="reject", seen=seen)
                moved.append(room.split("/")[-2])
                if stop.wait(0.05):
                    return

    with ThreadPoolExecutor() as pool:
        playing = pool.submit(play)
        try:
            until(lambda: len(moved) > 2 or playing.done())
            before = list(moved)
            command = [sys.executable, "manage.py", "backup", file]
            subprocess.run(command, cwd=ROOT, env=upgraded.env, check=True)
        finally:
            stop.set()
        playing.result()
    assert len(moved) > len(before)
    assert "ERROR" not in upgraded.log.read_text()

    with empty:
        empty.run("restore", file)
        for room in Room.objects.filter(code__in=moved):
            assert room.validity_events.count() == room.last_event
        for code in set(before):
            room = Room.objects.get(code=code)
            assert len(plugin_of(room).fold(room).moves) >= before.count(code)
