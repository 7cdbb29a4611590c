"""From SQLite to PostgreSQL and back."""

import re
from datetime import timedelta

import pytest
import time_machine
from django.apps import apps
from django.core.management import CommandError
from django.db import connection
from django.db.migrations import RunSQL

from games.backups import rows, schema
from games.models import Person, Puzzle
from rigornomic.actions import voting
from rigornomic.models.citizens import Form
from rigornomic.models.proposals import Step
from tests.games.backups.sites import THEN, Site
from tests.tables import fresh
from tests.validity.table import move

ONE_TIME = re.compile(r'(?i)(token"?(:|\s+value=)\s*)"[^"]*"')


@pytest.fixture(scope="module")
def moved(original, postgres, tmp_path_factory, django_db_blocker):
    """The site on PostgreSQL, and the one on SQLite that was made from it."""
    campus = Site(tmp_path_factory.mktemp("campus"), postgres.new_database())
    laptop = Site(tmp_path_factory.mktemp("laptop"))
    with django_db_blocker.unblock(), pytest.MonkeyPatch.context() as patch:
        patch.setattr(rows, "BATCH", 7)  # So that many tables take several.
        with campus:
            campus.run("restore", original.file)
        with campus:
            file = campus.back_up()
        with laptop:
            laptop.run("restore", file)
    return campus, laptop


def pages(site, cast):
    with site, time_machine.travel(THEN, tick=False):
        game = cast.world.game
        responses = [
            cast.ben.get("room", cast.validity.code),
            cast.ben.get("room", cast.plainlang.code),
            cast.ben.get("daily_game", "validity"),
            cast.ada.get("rigornomic:log", game.code),
            cast.ada.client.get(cast.proposal.get_absolute_url()),
            cast.teacher.get("gradebook", cast.course.pk),
            cast.teacher.get("games_csv", cast.course.pk),
        ]
        assert [response.status_code for response in responses] == [200] * len(responses)
        return [ONE_TIME.sub("", response.getvalue().decode()) for response in responses]


def test_every_row_and_page_arrives_unchanged_and_play_goes_on(original, moved, copy):
    cast, contents = original.cast, original.contents()
    for site in (copy, *moved):
        assert site.contents() == contents
        assert site.key == original.key
    seen = pages(copy, cast)
    for site in moved:
        assert pages(site, cast) == seen
        with site, time_machine.travel(THEN + timedelta(seconds=1), tick=False):
            assert not Step.objects.filter(declaration__isnull=True), "JSON's null is not SQL's"
            assert Person.objects.create(name="New").pk == cast.erased + 1
            move(cast.ben, cast.validity, "x", "reject")
            cast.ben.act(cast.plainlang, "play", place="permitted", letter="a", seen=1)
            for room in (cast.validity, cast.plainlang):
                assert fresh(room).last_event == room.last_event + 1
            cast.world.do("Cy", voting.vote, cast.proposal.pk, Form.NO)
            assert cast.proposal.votes.count() == 2


def test_no_model_or_column_is_left_out(original):
    def columns(models):
        return {(m._meta.db_table, f.column) for m in models for f in m._meta.local_fields}

    with original:
        copied = schema.tables(schema.applied())
        present = set(connection.introspection.table_names())
    assert columns(copied) == columns(apps.get_models(include_auto_created=True))
    assert {model._meta.db_table for model in copied} == present - {"django_migrations"}


def test_tables_built_for_a_backup_are_those_that_migrations_make(original, moved):
    def layout(site):
        with site, connection.cursor() as cursor:
            steps = [step for each in schema.applied() for step in each.operations]
            assert not any(isinstance(step, RunSQL) for step in steps), "`build` would skip it"
            assert not schema.pending()
            look = connection.introspection
            return {
                table: sorted(map(repr, look.get_constraints(cursor, table).values()))
                for table in look.table_names()
            }

    assert layout(moved[1]) == layout(original)


def test_the_round_trip_carries_every_kind_of_column(original):
    """If this fails, give `fill` an awkward value of the new kind."""
    kinds, carried = set(), set()
    for label, table in original.contents().items():
        for field in apps.get_model(label)._meta.local_fields:
            kind = re.sub(r".*(Integer)Field", r"\1", field.get_internal_type())
            kinds.add(kind)
            if any(row[field.attname] is not None for row in table):
                carried.add(kind)
    assert carried == kinds


def test_a_postgresql_backup_is_of_one_instant(moved, monkeypatch, tmp_path):
    campus, _ = moved
    copy = rows.copy

    def write_then_copy(*arguments):
        with Site(campus.folder, campus.url):
            Person.objects.create(name="Late")
        copy(*arguments)

    monkeypatch.setattr(rows, "copy", write_then_copy)
    with campus:
        file = campus.back_up()
    with Site(tmp_path) as site:
        site.run("restore", file)
        assert not Person.objects.filter(name="Late")


def test_postgresql_is_overwritten_wholly_or_not_at_all(original, moved, copy):
    campus, _ = moved
    with copy:
        Puzzle.objects.update(kind="longer than its column allows")
        misfit = copy.back_up()
    with campus:
        Person.objects.create(name="Only here")
    before = campus.contents()
    with campus, pytest.raises(CommandError, match="cannot hold a row of games_puzzle: value too"):
        campus.run("restore", misfit, "--overwrite")
    assert campus.contents() == before
    with campus:
        campus.run("restore", original.file, "--overwrite")
    assert campus.contents() == original.contents()
