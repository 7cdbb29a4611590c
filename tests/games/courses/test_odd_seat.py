import csv
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games.actions import hours, play, seating
from games.courses import standings
from games.engine.seating import PATIENCE
from games.lib.form_tokens import new_token
from games.registry import plugin_of
from tests.courses import new_hour
from tests.hours import begin, live_tables, table_of
from tests.tables import fresh


def plan(course, **fields):
    options = {"deal": "raw", "game": 1}
    return new_hour(course, date=timezone.localdate(), options=options, **fields)


def wait_out_patience(hour):
    with time_machine.travel(timezone.now() + timedelta(seconds=PATIENCE)):
        seating.advance(hour)


@pytest.mark.parametrize("order", ["rounds", "free"])
@pytest.mark.parametrize("strength", ["", "expert"])
def test_a_latecomer_gets_the_computer_if_nobody_else_comes(course, students, order, strength):
    hour = plan(course, computer=strength, seating=order)
    begin(hour, students[:2])
    hours.arrive(hour, students[2])
    seating.advance(hour)
    assert table_of(students[2]) is None
    wait_out_patience(hour)
    assert [table.computer for table in live_tables(hour)] == (["", "expert"] if strength else [""])


@pytest.mark.parametrize("count", range(2, 7))
def test_it_takes_nobody_from_a_classmate(course, students, count):
    hour = plan(course, computer="novice")
    begin(hour, students[:count])
    wait_out_patience(hour)
    assert all(map(table_of, students[:count]))
    assert not any(table.room.computers for table in live_tables(hour))


@pytest.mark.parametrize("game", ["validity", "plainlang"])
def test_its_games_count_and_are_marked(teacher, course, students, game):
    ana = students[0]
    hour = plan(course, computer="expert", game=game)
    begin(hour, [ana])
    room = fresh(table_of(ana).room)
    assert "expert computer" in teacher.get("hour", course.pk, hour.pk).text
    play.perform(room, plugin_of(room).removal(2), new_token())
    seating.close_finished(hour)
    assert standings.standings(course)[ana.pk].grade.teams == (3,)
    for page in (("hour", hour.pk), ("ladder",), ("student_record", ana.pk)):
        assert "against the expert computer" in teacher.get(page[0], course.pk, *page[1:]).text
    text = teacher.get("games_csv", course.pk).content.decode("utf-8-sig")
    assert [row["computer"] for row in csv.DictReader(text.splitlines())] == ["expert"]
