import json
import lzma
import subprocess
import sys

import pytest

from games.models import Person
from tests.server import ROOT, Server
from tests.stored import filling, make

RELEASES = ["0.1.0", "0.2.0"]


def as_far_as(found, stored):
    """Without the keys that have been added since, as when the export gains a column."""
    if isinstance(found, dict) and isinstance(stored, dict):
        return {key: as_far_as(found[key], stored[key]) for key in stored if key in found}
    if isinstance(found, list) and isinstance(stored, list) and len(found) == len(stored):
        return list(map(as_far_as, found, stored))
    return found


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize("source", [make.DATABASE, make.BACKUP])
def test_released_data_shows_the_same_boards_and_grades(release, source, tmp_path):
    folder = make.HERE / release
    stored = make.shown_by(folder)
    env = Server(tmp_path, DJANGO_SETTINGS_MODULE="config.settings").env
    if source == make.BACKUP:
        subprocess.check_call(
            [sys.executable, "manage.py", "restore", folder / source], cwd=ROOT, env=env
        )
    else:
        (tmp_path / "moothall.sqlite3").write_bytes(lzma.decompress((folder / source).read_bytes()))
        if key := stored.get("secret_key"):
            (tmp_path / "secret-key").write_text(key)
    command = [sys.executable, "-m", "tests.stored.read", folder]
    found = json.loads(subprocess.check_output(command, cwd=ROOT, env=env))

    kinds = {(room["game"], room["phase"] == "finished") for room in found["rooms"].values()}
    assert kinds == {(game, over) for game in ("validity", "plainlang") for over in (True, False)}
    for part, things in stored["shows"].items():
        assert things
        assert found[part].keys() == things.keys()
        for name, thing in things.items():
            assert as_far_as(found[part][name], thing) == thing, f"{part}: {name}"


def test_the_command_that_stores_a_release_starts():
    command = [sys.executable, "-m", "tests.stored.make", "--help"]
    assert "--overwrite" in subprocess.check_output(command, cwd=ROOT, text=True)


def test_what_a_stored_database_leaves_out_is_noticed(db):
    Person.objects.create(name="Ana")
    missing = set(filling.left_out())
    assert {"games_room", "games_room_barred", "lti_key", "prove", "safe-move"} <= missing
    assert not missing & {"games_person", *filling.MAY_BE_EMPTY}


def test_a_stored_database_is_not_overwritten_unasked(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["make", str(tmp_path)])
    with pytest.raises(SystemExit, match="--overwrite"):
        make.main()
    assert not list(tmp_path.iterdir())
