"""Store a small database as this version writes it: `python -m tests.stored.make`."""

import argparse
import json
import lzma
import os
import sys
import tomllib
from io import StringIO
from pathlib import Path

import django
import time_machine
from django.core.management import call_command
from django.db import connection
from django.test.utils import setup_test_environment
from django.utils import timezone

from config import data, demo

HERE = Path(__file__).parent
DATABASE, BACKUP, SHOWN = "database.sqlite3.xz", "backup.zip", "shown.json.xz"
SECRET_KEY = "only-for-tests-since-this-key-is-in-a-public-repository"


def version():
    """Not the installed package's, which is the last release's until it is installed again."""
    project = (HERE.parent.parent / "pyproject.toml").read_text(encoding="utf-8")
    return tomllib.loads(project)["project"]["version"]


def shown_by(folder):
    return json.loads(lzma.decompress((folder / SHOWN).read_bytes()))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=HERE / version())
    parser.add_argument("--overwrite", action="store_true", help="only before its release")
    options = parser.parse_args()
    if options.folder.exists() and not options.overwrite:
        sys.exit(
            f"{options.folder} exists, and later versions must keep opening that very database. "
            "If its version has not been released, use --overwrite."
        )
    with demo.throwaway_site():
        # The demo's own settings would give the cookies other names than a real site's.
        os.environ.update(DJANGO_SETTINGS_MODULE="config.settings", MOOTHALL_QUOTA_SCALE="100")
        data.prepare()
        data.key_file().write_text(SECRET_KEY)
        django.setup()
        setup_test_environment()
        call_command("migrate", verbosity=0)
        store(options.folder)
    print(f"Wrote {options.folder}")


def store(folder):
    from tests.stored import filling, showing

    held, at = filling.fill(), timezone.now()
    copy, backup = data.folder() / "copy.sqlite3", data.folder() / BACKUP
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(copy)])
    call_command("backup", str(backup), stdout=StringIO())
    # After the copies, since opening a page may write.
    with time_machine.travel(at, tick=False):
        shows = showing.everything(held)
    shown = {"at": at.isoformat(), "secret_key": SECRET_KEY, "held": held, "shows": shows}
    connection.close()
    folder.mkdir(parents=True, exist_ok=True)
    (folder / BACKUP).write_bytes(backup.read_bytes())
    (folder / DATABASE).write_bytes(lzma.compress(copy.read_bytes()))
    (folder / SHOWN).write_bytes(lzma.compress(json.dumps(shown, indent=1).encode()))


if __name__ == "__main__":
    main()
