"""Nobody loses a game that they never saw."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.actions import hours, play, seating
from games.courses.student_status import TIME_TO_ARRIVE
from games.models import Intervention, Placing
from games.play import outage_credit
from tests.courses import new_hour, signed_in
from tests.games.courses.board import OPTIONS, intervene
from tests.hours import begin, live_tables, players_at, resign_all_but_first, sit_down, table_of
from tests.tables import fresh, lobby
from tests.validity.table import move

pytestmark = pytest.mark.second_pass

SECOND = timedelta(seconds=1)
MINUTE = timedelta(minutes=1)


@pytest.fixture
def wait(time_machine):
    time_machine.move_to(timezone.now(), tick=False)

    def wait(delta):
        time_machine.shift(delta)
        play.catch_up_all()
        seating.catch_up_all()

    return wait


@pytest.fixture
def table(course, students, wait):
    """Its clock allows a minute a move."""
    begin(new_hour(course, options=OPTIONS), students[:3])
    play.catch_up_all()
    return table_of(students[0])


def test_the_clock_starts_whole_when_the_last_player_is_shown_the_table(table, wait):
    first, second, third = players_at(table)
    sit_down(first, second)
    wait(TIME_TO_ARRIVE - SECOND)
    page = signed_in(first).sees(table.room)
    assert f"<bdi>{third.name}</bdi> has not come in" in page
    assert fresh(table.room).deadline is None
    sit_down(third)
    assert fresh(table.room).deadline == timezone.now() + MINUTE
    wait(MINUTE)
    assert fresh(table.room).last_event == 2


def test_a_move_shows_that_its_maker_is_there_and_starts_no_clock_for_another(table, wait):
    first, second, third = players_at(table)
    sit_down(third)
    assert move(signed_in(first), table.room, "x", "reject").status_code == 200
    wait(MINUTE + SECOND)
    room = fresh(table.room)
    assert (room.last_event, [seat.number for seat in room.awaited]) == (2, [2])
    move(signed_in(second), table.room, "y", "reject")
    assert fresh(table.room).deadline == timezone.now() + MINUTE


def test_a_table_that_someone_never_reaches_is_stopped_and_nobody_loses(teacher, table, wait):
    absent, *others = players_at(table)
    course, phone = absent.course_id, signed_in(absent)
    sit_down(*others)
    wait(TIME_TO_ARRIVE)
    seating.catch_up_all()
    assert [each.outcome for each in table.placings.all()] == ["", "", ""]
    assert set(players_at(table_of(others[0]))) == set(others)
    assert f"{absent.name} did not come" in signed_in(others[0]).sees(table.room)
    assert f"{absent.name} never came" in teacher.get("course_log", course).text
    assert "You missed your table" in phone.get("my_record", course).text
    assert "You did not reach your table" in phone.get("classroom", course).text
    phone.post("return_to_class", course)
    assert "Waiting for the next round" in phone.get("classroom", course).text


def test_a_pause_added_time_and_an_outage_all_lengthen_the_time_to_arrive(teacher, table, wait):
    until = table.room.gathering_until
    intervene(teacher, table, "pause")
    wait(10 * MINUTE)
    intervene(teacher, table, "resume")
    intervene(teacher, table, "add-time", minutes=1)
    outage_credit.beat()
    wait(5 * MINUTE)
    room = fresh(table.room)
    assert room.gathering
    assert room.gathering_until == until + 16 * MINUTE + outage_credit.RECONNECTING


def test_arriving_during_a_pause_leaves_the_clock_standing(teacher, table, wait):
    intervene(teacher, table, "pause")
    sit_down(*players_at(table))
    wait(5 * MINUTE)
    intervene(teacher, table, "resume")
    assert fresh(table.room).deadline == timezone.now() + MINUTE


def test_leaving_before_one_has_seen_the_table_loses_nothing(table):
    leaver = players_at(table)[0]
    signed_in(leaver).post("leave_class", leaver.course_id, resign=table.room.code)
    assert not Placing.objects.exclude(outcome="").exists()
    assert Intervention.objects.get().reason == "They left the hour."
    assert table_of(leaver) is None


@pytest.mark.parametrize("kind", ["reseat", "void", "overrule"])
def test_a_result_leads_on_however_many_tables_are_stopped_in_its_countdown(
    teacher, course, students, kind
):
    hour = new_hour(course, options=OPTIONS)
    begin(hour, students[:2])
    [first] = live_tables(hour)
    resign_all_but_first(first)
    for _ in range(3):
        intervene(teacher, table_of(students[0]), kind, seat_1="won", seat_2="lost")
        page = signed_in(students[0]).sees(first.room)
        assert f'href="{table_of(students[0]).room.get_absolute_url()}"' in page
        assert 'id="countdown"' in page


def test_every_page_calls_a_student_to_their_table(course, students, outsider):
    ana = signed_in(students[0])
    casual = lobby(outsider, ana)
    pages = [("my_record", course.pk), ("home",), ("manual", "ladder"), ("room", casual.code)]
    hour = new_hour(course)
    hours.arrive(hour, students[0])
    assert not any("Go to table" in ana.get(*page).text for page in pages)
    begin(hour, students[:2])
    link = table_of(students[0]).room.get_absolute_url()
    for page in (*pages, ("room", "NOSUCH")):
        assert f'href="{link}">Go to table 1' in ana.get(*page).text
    assert "table-call" not in outsider.get("home").text
