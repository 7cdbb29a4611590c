"""Migrate the database in MOOTHALL_DATA, and print what it shows at a fixture's instant."""

import json
import sys
from datetime import datetime
from pathlib import Path

import django
import time_machine
from django.core.management import call_command
from django.test.utils import setup_test_environment

from tests.stored import make

if __name__ == "__main__":
    stored = make.shown_by(Path(sys.argv[1]))
    django.setup()
    setup_test_environment()
    from tests.stored import showing

    with time_machine.travel(datetime.fromisoformat(stored["at"]), tick=False):
        call_command("migrate", verbosity=0)
        json.dump(showing.everything(stored.get("held")), sys.stdout)
