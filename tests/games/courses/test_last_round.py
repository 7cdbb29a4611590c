import pytest

from games.actions import hours, seating
from games.models import Hour
from tests.courses import enrol, signed_in
from tests.games.courses.board import intervene, players, playing, running_hour

pytestmark = pytest.mark.second_pass


def resign_at(table):
    signed_in(players(table)[0]).act(table.room, "resign")
    seating.advance(table.hour)


def decide(teacher, table):
    intervene(teacher, table, "overrule", seat_1="won", seat_2="middle", seat_3="lost")


@pytest.mark.parametrize("way", Hour.Seating.values)
def test_the_hour_ends_by_itself_after_its_last_round(teacher, course, students, way):
    hour = running_hour(teacher, course, students, seating=way, minimum_games=2)
    first, second = playing(hour)
    assert intervene(teacher, hour, "last-round").status_code == 200
    assert "This is your last game today" in signed_in(players(first)[0]).sees(first.room)
    for student in enrol(course, "Gus", "Hal"):
        hours.arrive(hour, student)
    resign_at(first)
    assert playing(hour) == [second]
    assert "This is the last round" in signed_in(players(first)[0]).sees(first.room)
    resign_at(second)
    assert (course.hours.get().stage, hour.tables.count()) == ("ended", 2)
    ending = hour.interventions.first()
    # The two who resigned were in team 1 already, so their missing games change nothing.
    assert (ending.automatic, ending.changes.count()) == (True, 6)


def test_a_table_that_is_reseated_still_gets_its_last_game(teacher, course, students):
    hour = running_hour(teacher, course, students)
    first, second = playing(hour)
    intervene(teacher, hour, "last-round")
    decide(teacher, first)
    intervene(teacher, second, "reseat")
    [again] = playing(hour)
    assert set(players(again)) == set(players(second))


def test_the_last_round_can_be_taken_back(teacher, course, students):
    hour = running_hour(teacher, course, students)
    assert intervene(teacher, hour, "play-on").status_code == 409
    intervene(teacher, hour, "last-round")
    intervene(teacher, hour, "play-on")
    for table in playing(hour):
        decide(teacher, table)
    seating.advance(hour)
    assert len(playing(hour)) == 3


def test_it_waits_for_the_instructor_if_a_stopped_table_leaves_someone_short(
    teacher, course, students
):
    hour = running_hour(teacher, course, students[:2], minimum_games=1)
    intervene(teacher, hour, "last-round")
    intervene(teacher, playing(hour)[0], "reseat", without=students[0].pk)
    assert course.hours.get().stage == "running"
    assert "the hour waits for you" in teacher.get("hour", course.pk, hour.pk).text
