"""The weeks of a course's grade. The world's present is Friday 15 January."""

from datetime import datetime

import pytest

from games import registry
from games.actions import erasure
from games.models import Assistant, Course, Person, Student
from rigornomic.actions import citizens
from rigornomic.models.citizens import Form, Participation, Player
from tests.courses import enrol
from tests.rigornomic import court
from tests.rigornomic.proposers import cast, draft, propose
from tests.rigornomic.scenarios import CAST
from tests.tables import Visitor

TOOK_PART, MISSED = ("Took part", 1, 1), ("Did not take part", 0, 1)
QUIET = ("Too few played", 0, 0)


@pytest.fixture
def course(world):
    """Zed has never joined."""
    course = Course.objects.create(name="Law", time_zone="America/Los_Angeles")
    listed = datetime.fromisoformat("2027-01-01T00:00:00Z")
    for name in (*CAST, "Zed"):
        course.students.create(person=world.person(name), first_name=name, created_at=listed)
    course.rigornomic_games.add(world.game)
    return course


def weeks(course):
    students = list(course.students.all())
    items = registry.grade_parts["rigornomic"].items(course, students)
    return {s.name: [(i.note, i.earned, i.possible) for i in items[s.pk]] for s in students}


def test_a_week_is_one_mark_however_much_is_done(world, course):
    for _ in range(2):
        cast(world, propose(world, "Ada"), Cy=Form.YES)
    court.judged(world)
    draft(world, "Dee")
    assert weeks(course)["Cy"] == [("Took part. The week is not over", 0, 0)]
    world.at("2027-01-18T00:00:00-08:00")
    assert weeks(course) == {
        **{name: [TOOK_PART] for name in ("Ada", "Ben", "Cy")},
        **{name: [MISSED] for name in ("Dee", "Eve", "Zed")},
    }


def test_weeks_turn_at_the_courses_midnight_and_one_player_makes_none(world, course):
    proposal = propose(world, "Ada")
    cast(world.at("2027-01-17T23:59:59-08:00"), proposal, Ben=Form.YES)
    cast(world.at("2027-01-18T00:00:00-08:00"), proposal, Cy=Form.YES)
    world.at("2027-03-01T00:00:00-08:00")
    found = weeks(course)
    assert (found["Ben"], found["Cy"]) == ([TOOK_PART, QUIET], [MISSED, QUIET])


def test_a_week_needs_a_quarter_of_those_who_had_joined(world, course):
    cast(world, propose(world, "Ada"), Ben=Form.YES)
    game, joined = world.game, world.game.last_entry_at
    later = world.at("2027-01-19T00:00:00-08:00").person("Zed")
    Player.objects.create(game=game, person=later, accepted_at=joined.replace(day=19))
    for players, expected in ((7, MISSED), (8, MISSED), (9, QUIET)):
        Player.objects.create(game=game, accepted_at=joined)
        assert weeks(course)["Eve"] == [expected], players


def test_death_and_erasure_take_no_marks_and_a_latecomer_owes_none(world, course):
    cast(world, propose(world, "Ada"), Ben=Form.YES)
    world.do("Ada", citizens.fiat, Participation.DEAD)
    enrol(course, "Late")
    world.at("2027-01-18T00:00:00-08:00")
    erasure.erase(Student.objects.get(first_name="Ben"), world.person("F"))
    found = weeks(course)
    assert (found["Ada"], found["Cy"]) == ([TOOK_PART], [MISSED])
    assert found["Late"] == [("Not yet on the class list", 0, 0)]


def test_only_the_courses_own_games_count(world, course):
    cast(world, propose(world, "Ada"), Ben=Form.YES)
    course.rigornomic_games.clear()
    assert not any(weeks(course).values())


def test_an_assistant_sees_their_sections_part_and_may_read_the_game(world, course):
    section = course.sections.create(name="Monday")
    course.students.filter(first_name="Zed").update(section=section)
    helper = Visitor(person=Person.objects.create(name="Tam", username="tam"))
    assert helper.get("rigornomic:home", world.game.code).status_code == 403
    Assistant.objects.create(course=course, person=helper.person, section=section)
    page = helper.get("rigornomic:participation", course.pk)
    assert [name for name, _ in page.context["parts"]] == ["Zed"]
    assert "CSV" not in page.text
    assert helper.get("rigornomic:home", world.game.code).status_code == 200
