"""Store a small database as this version writes it: `python -m tests.stored.make`."""

import argparse
import json
import lzma
import sys
from importlib.metadata import version
from pathlib import Path

import django
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from config import data, demo

HERE = Path(__file__).parent
DATABASE, BACKUP, SHOWN = "database.sqlite3.xz", "backup.zip", "shown.json.xz"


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
        store(options.folder)
    print(f"Wrote {options.folder}")


def store(folder):
    from tests.stored import filling, showing

    filling.fill()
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
