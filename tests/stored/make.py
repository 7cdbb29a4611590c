"""Store a small database as this version writes it: `python -m tests.stored.make`."""

import argparse
import json
import lzma
import sys
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from random import Random

import django
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from config import data, demo
from games.registry import plugin_of

HERE = Path(__file__).parent
DATABASE, BACKUP, SHOWN = "database.sqlite3.xz", "backup.zip", "shown.json.xz"
WEEKS = 2
UNFINISHED_AFTER = (2, 5)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=HERE / version("moothall"))
    parser.add_argument("--overwrite", action="store_true", help="only before its release")
    options = parser.parse_args()
    if options.folder.exists() and not options.overwrite:
        sys.exit(
            f"{options.folder} exists, and later versions must keep opening that very database. "
            "If its version has not been released, use --overwrite."
        )
    with demo.throwaway_site():
        data.prepare()
        django.setup()
        call_command("migrate", verbosity=0)
        play()
        store(options.folder)
    print(f"Wrote {options.folder}")


def play():
    from games import registry
    from games.demo import term

    term.build(WEEKS)
    for game in registry.understudies:
        for actions in UNFINISHED_AFTER:
            leave_unfinished(game, actions)


def leave_unfinished(game, actions):
    from games import registry
    from games.actions import play, rooms
    from games.lib.form_tokens import new_token
    from games.models import Person, Room
    from validity.models import Setup
    from validity.plugin.demo import THIRD_DEAL

    host, guest = (Person.objects.create(name=name) for name in ("Host", "Guest"))
    room = rooms.new_room(host, game)
    rooms.join(room, guest)
    Setup.objects.filter(room=room).update(deal=Setup.Deal.PICKED, squares=THIRD_DEAL)
    rooms.start(room)

    def fresh():
        return Room.objects.get(pk=room.pk)

    script = registry.understudies[game].play(
        lambda: plugin_of(room).fold(fresh()), {1: 1, 2: 1}, Random(0)
    )
    for action in islice(script, actions):
        play.perform(fresh(), action, new_token())
    assert not fresh().finished


def store(folder):
    from tests.stored import showing

    shown = {"at": timezone.now().isoformat(), "shows": showing.everything()}
    copy = data.folder() / "copy.sqlite3"
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(copy)])
    folder.mkdir(parents=True, exist_ok=True)
    call_command("backup", str(folder / BACKUP), overwrite=True)
    connection.close()
    (folder / DATABASE).write_bytes(lzma.compress(copy.read_bytes()))
    (folder / SHOWN).write_bytes(lzma.compress(json.dumps(shown, indent=1).encode()))


if __name__ == "__main__":
    main()
