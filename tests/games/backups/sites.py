"""Whole installations of Moothall, each with its own data folder and database."""

import datetime
import operator
import os
from contextlib import ExitStack
from decimal import Decimal
from io import StringIO
from pathlib import Path
from random import Random
from types import SimpleNamespace
from unittest.mock import patch
from uuid import uuid4

import environ
import time_machine
from django.apps import apps
from django.core.management import call_command
from django.db.models import JSONField, Value
from django.db.utils import ConnectionHandler
from django.test import override_settings
from django.utils import timezone

from config import data
from games import registry
from games.actions.courses import invite_assistant
from games.actions.seating import end_hour
from games.backups import schema
from games.daily import actions as daily_actions
from games.daily import choosing
from games.db.compiled_queries import Prepared
from games.models import GradeChange, Heartbeat, Intervention, Job, Person, Puzzle, Room
from plainlang.models import AuthoredMatch
from rigornomic.actions import drafting, trials, voting
from rigornomic.models.citizens import Form
from rigornomic.models.proposals import Step
from rigornomic.proposing import drafts
from tests.courses import instructor, new_course, new_hour
from tests.rigornomic.scenarios import World
from tests.sections import assistant, divide
from tests.tables import Visitor, fresh, lobby
from tests.terms import play_term, seat_live_hour
from tests.validity.table import move, started

THEN = datetime.datetime(2026, 3, 2, 10, 0, 0, 123457, tzinfo=datetime.UTC)
AWKWARD = "Zoë 🎲 'x' \"y\" %s \\n\r\n\t "
# A server compiles these once, for its one kind of database.
COMPILED_AFRESH = property(Prepared._compiled.func)


class Site:
    """Inside `with`, this process uses the site's folder, key and database, as if started there."""

    def __init__(self, folder, url=None):
        self.folder = Path(folder)
        self.sqlite = self.folder / "moothall.sqlite3"
        self.url = url or f"sqlite:///{self.sqlite}"

    def __enter__(self):
        self._stack = ExitStack()
        enter = self._stack.enter_context
        enter(patch.dict(os.environ, MOOTHALL_DATA=str(self.folder)))
        data.prepare()
        enter(override_settings(DATA_FOLDER=data.folder(), SECRET_KEY_FILE=data.key_file()))
        enter(override_settings(SECRET_KEY=self.key, MIGRATION_MODULES={}))
        enter(patch.object(Prepared, "_compiled", COMPILED_AFRESH))
        handler = ConnectionHandler({"default": environ.Env.db_url_config(self.url)})
        enter(schema.standing_in(handler.create_connection("default")))
        return self

    def __exit__(self, *error):
        self._stack.close()

    @property
    def key(self):
        return (self.folder / "secret-key").read_text()

    def run(self, command, *arguments):
        output = StringIO()
        call_command(command, *map(str, arguments), stdout=output, stderr=output)
        return output.getvalue()

    def back_up(self, *arguments):
        return Path(self.run("backup", *arguments).removeprefix("Backed up to ").strip())

    def contents(self):
        """Every row of every model of every installed app."""
        with self:
            return {
                model._meta.label: list(model._base_manager.order_by("pk").values())
                for model in apps.get_models(include_auto_created=True)
            }


@time_machine.travel(THEN, tick=False)
def fill():
    """Games of each kind in mid-play, a graded term, and values that are easily bent."""
    ana, ben, chi = map(Visitor, ("Ana", "Ben", "Chi"))
    validity = started(ana, ben, chi, move_seconds=60)
    move(ana, validity, "-", "necessary")
    validity.watchers.add(Person.objects.create(name=AWKWARD))

    plainlang = lobby(ana, ben, chi, game="plainlang")
    ana.post("start_room", plainlang.code, match="allen-1")
    ana.act(plainlang, "play", place="goal", letter="f", seen=0)

    world = World(None)
    world.found()
    for name in ("Ada", "Cy"):
        world.join(name)
    draft = drafts.Draft("Red hats", [drafts.enact(390, "Hat colour", "Hats are red.")])
    proposal = world.do("Ada", drafting.create, draft)
    world.do("Ada", drafting.finalize, proposal.pk, True)
    world.do("Ada", voting.vote, proposal.pk, Form.YES)
    world.do("Cy", trials.file, "Hats are blue.", "", [world.citizen("Ada").pk])
    Step.objects.update(declaration=Value(None, JSONField()))

    teacher = instructor("Tess")
    course = new_course(teacher)
    decimals = [f for f in course._meta.fields if f.get_internal_type() == "DecimalField"]
    type(course).objects.update(**{decimals[0].name: Decimal("2.67")})
    students = play_term(course, 6, 3, 2, Random(1))
    [section] = divide(course, Monday=students[:3])
    assistant(course, section)
    invite_assistant(teacher.person, course, section)
    end_hour(new_hour(course, section=section), stop_tables=False)
    hour = seat_live_hour(course, THEN.date())
    ruling = Intervention.objects.create(course=course, kind="void", reason=AWKWARD, token="t")
    GradeChange.objects.create(intervention=ruling, student=students[0], mean_before=0.1 + 0.2)

    students[0].person.climbs.create(track="validity", level="rows", answer=AWKWARD, room=validity)
    students[0].person.misses.create(track="validity", idea="rows", level="rows", task=1)
    validity.held_moves.create(after=0, seat=1, action="1 reject x", token="t", taken_back=True)
    daily = choosing.puzzle_for(registry.daily_puzzles["validity"], THEN.date(), operator.call)
    daily_actions.write(daily_actions.begin(ben.person, daily, "lemmon"), "lemmon", AWKWARD)

    content = {"z": [1, 2.5, None, True, 2**62], "a": {AWKWARD: ""}}
    Puzzle.objects.create(kind="sample", number=1, content=content)
    AuthoredMatch.objects.create(author=teacher.person, text=AWKWARD, title="Hats", size=3)
    Room.objects.create(game="validity", time_left=datetime.timedelta(days=2, microseconds=1))
    later = THEN + datetime.timedelta(days=36500)
    Job.objects.create(kind="review", key="0", priority=1, run_at=later, lease=uuid4())
    Heartbeat.objects.create(process=uuid4(), at=timezone.now())
    erased = Person.objects.create(name="Erased").pk
    Person.objects.filter(pk=erased).delete()
    return SimpleNamespace(
        ada=world.browser("Ada"),
        ben=ben,
        teacher=teacher,
        validity=fresh(validity),
        plainlang=fresh(plainlang),
        world=world,
        proposal=proposal,
        course=course,
        hour=hour,
        erased=erased,
    )
