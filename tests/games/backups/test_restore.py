import json
from datetime import timedelta
from pathlib import Path
from random import Random
from uuid import uuid4
from zipfile import ZipFile

import pytest
import time_machine
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.test import override_settings
from django.utils import timezone

import games.migrations
from games.backups import archive, restoring
from games.db.versions import unknown_migrations
from games.models import Heartbeat, Person, Presence
from games.play import outage_credit
from tests.games.backups.sites import THEN, Site
from tests.tables import fresh

LATER_MIGRATION = """
from django.db import migrations, models

def shout(apps, editor):
    apps.get_model("games", "Person").objects.update(motto=models.functions.Upper("name"))

class Migration(migrations.Migration):
    dependencies = [("games", "{latest}")]
    operations = [
        migrations.AddField("person", "motto", models.TextField(default="")),
        migrations.RunPython(shout),
        migrations.RenameField("person", "name", "called"),
    ]
"""


def repacked(file, path, **parts):
    """A copy of a backup with some of its parts replaced."""
    with ZipFile(file) as old, ZipFile(path, "w") as new:
        for name in old.namelist():
            changed = {getattr(archive, part): content for part, content in parts.items()}
            new.writestr(name, changed.get(name, old.read(name)))
    return path


def assert_refused(site, file, message):
    def files():
        return {path: path.read_bytes() for path in site.folder.rglob("*")}

    with site:
        before = files()
        with pytest.raises(CommandError, match=f"{message}.* Nothing was restored.$"):
            site.run("restore", file, "--overwrite")
    assert files() == before


def test_data_is_overwritten_only_when_asked_and_is_backed_up_first(original, copy, empty):
    with copy:
        Person.objects.create(name="Only here")
        (copy.folder / "secret-key").write_text("another key")
    before = copy.contents()
    with copy, pytest.raises(CommandError, match=r"already holds data\. Add --overwrite"):
        copy.run("restore", original.file)
    assert (copy.contents(), copy.key) == (before, "another key")

    with copy:
        said = copy.run("restore", original.file, "--overwrite")
    assert (copy.contents(), copy.key) == (original.contents(), original.key)
    [kept] = (copy.folder / "backups").iterdir()
    assert f"backed up to {kept}" in said
    with empty:
        empty.run("restore", kept)
    assert (empty.contents(), empty.key) == (before, "another key")


def test_a_site_that_was_only_started_and_stopped_counts_as_empty(original, copy, monkeypatch):
    monkeypatch.setattr(restoring, "LISTEN", timedelta(seconds=0.2))
    with copy:
        copy.run("flush", "--no-input")
        copy.run("invite")
        outage_credit.beat()
        copy.run("restore", original.file)
    assert copy.contents() == original.contents()


def test_a_server_on_another_machine_is_known_by_its_heartbeat(original, copy, monkeypatch):
    monkeypatch.setattr(restoring.time, "sleep", lambda seconds: outage_credit.beat())
    with copy:
        outage_credit.beat()
        with pytest.raises(CommandError, match="server is running"):
            copy.run("restore", original.file, "--overwrite")


def test_nobody_is_present_and_table_clocks_get_the_gap_back(original, copy, empty):
    room, gap = original.cast.validity, timedelta(days=3)
    with copy:
        attendance = original.cast.hour.attendances.first()
        original.cast.hour.attendances.update(offline_since=None)
        Presence.objects.create(student=attendance.student, process=Heartbeat.objects.get().pk)
        Presence.objects.create(room=room, process=uuid4())
        file = copy.back_up()
    with empty, time_machine.travel(THEN + gap, tick=False):
        empty.run("restore", file)
        assert not Presence.objects.exists()
        attendance.refresh_from_db()
        assert attendance.offline_since == timezone.now()
        outage_credit.beat()
        assert fresh(room).deadline == room.deadline + gap


def test_a_key_in_the_environment_that_would_sign_everyone_out_is_pointed_out(
    original, empty, monkeypatch
):
    monkeypatch.setenv("MOOTHALL_SECRET_KEY", "another key")
    with empty:
        said = empty.run("restore", original.file)
    assert "MOOTHALL_SECRET_KEY is not the backup's key" in said
    assert original.key not in said


def test_a_later_version_migrates_what_it_restores(original, tmp_path, postgres, monkeypatch):
    package = tmp_path / f"later_{uuid4().hex}"
    package.mkdir()
    present = sorted(Path(games.migrations.__file__).parent.glob("[0-9]*.py"))
    for file in present:
        (package / file.name).write_bytes(file.read_bytes())
    (package / "__init__.py").touch()
    (package / "9999_motto.py").write_text(LATER_MIGRATION.format(latest=present[-1].stem))
    monkeypatch.syspath_prepend(tmp_path)
    site = Site(tmp_path / "site", postgres.new_database())
    with site, override_settings(MIGRATION_MODULES={"games": package.name}):
        site.run("restore", original.file)
        with connection.cursor() as cursor:
            cursor.execute("SELECT called, motto FROM games_person ORDER BY id LIMIT 1")
            assert cursor.fetchall() == [("Ana", "ANA")]


def test_a_backup_from_a_newer_version_is_refused(original, copy, empty, tmp_path):
    with copy:
        MigrationRecorder(connection).record_applied("games", "9999_later")
        later_schema = copy.back_up()
    manifest = json.dumps({"format": archive.FORMAT + 1})
    for file in (later_schema, repacked(original.file, tmp_path / "later.zip", MANIFEST=manifest)):
        assert_refused(empty, file, "made by a newer Moothall")


def test_an_upgrade_can_be_undone(original, copy):
    with copy:
        MigrationRecorder(connection).record_applied("games", "9999_later")
        copy.run("restore", original.file, "--overwrite")
        assert not unknown_migrations()


def test_what_is_no_backup_is_refused(original, copy, tmp_path):
    whole, file = original.file.read_bytes(), tmp_path / "wrong.zip"
    for content in (b"", b"name,grade\n", whole[:-1], whole[:5000], original.sqlite.read_bytes()):
        file.write_bytes(content)
        assert_refused(copy, file, "not a Moothall backup")
    ZipFile(file, "w").close()
    assert_refused(copy, file, "not a Moothall backup")
    for parts in (
        {"MANIFEST": "[]"},
        {"MANIFEST": '{"format": "one"}'},
        {"KEY": "k" * 10**6},
        {"DATABASE": ""},
        {"DATABASE": "text" * 1000},
        {"DATABASE": original.sqlite.read_bytes()[:100_000]},
    ):
        assert_refused(copy, repacked(original.file, file, **parts), "not a Moothall backup")
    assert_refused(copy, tmp_path / "missing.zip", "No such file")
    assert_refused(copy, tmp_path, "Is a directory")


def test_a_changed_byte_is_refused_or_changes_nothing(tmp_path):
    database, file, folder = tmp_path / "rows", tmp_path / "backup.zip", tmp_path / "out"
    folder.mkdir()
    database.write_bytes(b"row " * 200)
    archive.write(archive.Backup(database, "key", THEN), file, overwrite=False)
    whole, chance, outcomes = file.read_bytes(), Random(1), set()
    for place in list(range(len(whole))) * 2:
        bent = bytearray(whole)
        bent[place] ^= chance.randrange(1, 256)
        file.write_bytes(bent)
        try:
            read = archive.read(file, folder)
            outcomes.add((read.database.read_bytes(), read.secret_key, read.taken_at))
        except archive.BackupError:
            outcomes.add("refused")
    assert outcomes == {"refused", (database.read_bytes(), "key", THEN)}
