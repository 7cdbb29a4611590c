"""The option that labels a mat's rows, and the names of the games."""

import re

import pytest

from games.actions import play
from tests.courses import enrol, instructor, new_course, new_hour, signed_in
from tests.games.courses.test_planning_an_hour import PLAN
from tests.hours import begin, sit_down, table_of
from tests.validity.table import started


def labels_in(page):
    return re.findall(r'data-reads="(\w+)"', page)


@pytest.mark.parametrize(
    ("options", "shown"),
    [
        ({}, ["rule", "premiss", "unfinished"]),
        ({"row_labels": "rules"}, ["rule"]),
        ({"row_labels": "none"}, []),
    ],
)
def test_a_room_labels_what_its_host_chose(ana, ben, options, shown):
    room = started(ana, ben, **options)
    moves = (("->", "necessary"), ("e", "necessary 1 right"), ("x", "possible"), ("&", "possible"))
    for seen, (square, place) in enumerate(moves):
        (ana, ben)[seen % 2].act(room, "move", square=square, place=place, seen=seen)
    assert labels_in(ben.sees(room)) == shown


@pytest.mark.parametrize(("choice", "labelled"), [("all", True), ("none", False)])
def test_an_hour_s_choice_reaches_its_tables_and_the_projector(db, choice, labelled):
    course = new_course(teacher := instructor("Prof"))
    plan = {"validity-deal": "premisses", "validity-row_labels": choice}
    teacher.post("new_hour", course.pk, **PLAN | plan)
    begin(hour := course.hours.get(), students := enrol(course, "Ana", "Ben"))
    room = table_of(students[0]).room
    sit_down(*students)
    play.catch_up_all()
    projected = teacher.get("projector", course.pk, hour.pk, table=1).text
    for page in (signed_in(students[0]).sees(room), projected):
        assert "Necessary row 1" in page
        assert bool(labels_in(page)) == labelled


def test_an_older_hour_labels_only_rules_and_a_new_one_every_row(db):
    course = new_course(teacher := instructor("Prof"))
    older = new_hour(course, options={"game": 1})

    def offered(route, *args):
        form = teacher.get(route, course.pk, *args).context["form"].games["validity"]
        return form["row_labels"].value()

    assert (offered("edit_hour", older.pk), offered("new_hour")) == ("rules", "all")
    begin(older, students := enrol(course, "Ana", "Ben"))
    assert table_of(students[0]).room.validity_setup.row_labels == "rules"


def test_a_game_is_named_by_what_it_covers_in_the_room_s_book(ana, ben):
    room = started(ana, ben, game=2, textbook="forallx")
    for page in (ana.sees(room), ana.get("my_games").text):
        assert "Connectives: →, ∧, ∨ and ¬I (Game 2)" in page
