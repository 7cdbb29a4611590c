from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.utils import timezone

from games.actions import hours, play, presence, seating
from games.courses import standings
from games.courses.seating_plan import OFFLINE_GRACE
from games.courses.student_status import online
from games.engine.refusals import Illegal
from games.engine.table import Phase
from games.models import Hour, Room, Student
from tests.courses import enrol, new_hour, signed_in
from tests.hours import begin, live_tables, players_at, resign_all_but_first, sit_down, table_of
from tests.tables import fresh

pytestmark = pytest.mark.second_pass

RAW = {"deal": "raw", "game": 1}


@pytest.fixture
def hour(course):
    return new_hour(course, date=timezone.localdate(), options=RAW)


def later(delta):
    return time_machine.travel(timezone.now() + delta)


def finish(table, *outcomes):
    """As a server leaves a room if it dies just after committing the last move."""
    Room.objects.filter(pk=table.room_id).update(
        phase=Phase.FINISHED, deadline=None, finished_at=timezone.now()
    )
    for seat, outcome in enumerate(outcomes, 1):
        table.room.seats.filter(number=seat).update(outcome=outcome)


def test_looking_in_is_arriving_and_one_button_sends_each_phone_to_its_table(hour, students):
    phones = [signed_in(student) for student in students[:5]]
    for phone in phones:
        assert "You are here" in phone.get("classroom", hour.course_id).text
    seating.seat_present(hour)
    assert sorted(len(players_at(table)) for table in live_tables(hour)) == [2, 3]
    for phone, student in zip(phones, students, strict=False):
        link = table_of(student).room.get_absolute_url()
        assert f'data-go="{link}"' in phone.get("classroom", hour.course_id).text
    assert table_of(students[5]) is None


def test_an_hour_on_another_day_takes_no_arrivals(course, students):
    hour = new_hour(course, date=timezone.localdate() + timedelta(days=2))
    assert "No class hour" in signed_in(students[0]).get("classroom", course.pk).text
    with pytest.raises(Illegal, match="No student is here"):
        seating.seat_present(hour)
    assert Hour.objects.get().stage == Hour.Stage.PLANNED


def test_a_second_hour_cannot_begin_beside_the_first(hour, students):
    begin(hour, students[:2])
    with pytest.raises(Illegal, match="still open"):
        begin(new_hour(hour.course), students[2:])


def test_a_round_waits_for_its_last_table_and_then_seats_by_team(hour, students):
    begin(hour, students)
    first, second = live_tables(hour)
    finish(first, "won", "middle", "lost")
    seating.advance(hour)
    assert live_tables(hour) == [second]
    finish(second, "won", "middle", "lost")
    seating.advance(hour)
    expected = {
        frozenset(pair): team
        for *pair, team in zip(players_at(first), players_at(second), (3, 2, 1), strict=True)
    }
    tables = live_tables(hour)
    assert {frozenset(players_at(t)): t.placings.first().team for t in tables} == expected
    assert {table.round for table in tables} == {2}
    assert [standings.team_of(student) for student in players_at(first)] == [3, 2, 1]


@pytest.mark.parametrize("outcomes", [["drawn"] * 3, ["lost", "lost", "middle"]])
def test_an_undecided_runoff_plays_again_within_the_round(hour, students, outcomes):
    begin(hour, students)
    first, _ = live_tables(hour)
    finish(first, *outcomes)
    seating.advance(hour)
    again = table_of(players_at(first)[0])
    assert (set(players_at(again)), again.round) == (set(players_at(first)), 1)


def test_late_arrivals_play_as_soon_as_there_are_two(hour, students):
    begin(hour, students[:3])
    signed_in(students[3]).get("classroom", hour.course_id)
    assert table_of(students[3]) is None
    signed_in(students[4]).get("classroom", hour.course_id)
    assert set(players_at(table_of(students[3]))) == set(students[3:5])


def test_those_who_come_free_are_not_stranded_by_a_slow_table(hour, students):
    Hour.objects.update(seating=Hour.Seating.FREE)
    begin(hour, students)
    sit_down(*students)
    first, _ = live_tables(hour)
    finish(first, "won", "middle", "lost")
    seating.catch_up_all()
    with later(timedelta(minutes=4)):
        seating.catch_up_all()
    assert sum(table_of(student) is not None for student in players_at(first)) >= 2


def test_the_next_clock_allows_for_reading_and_for_extra_time(hour, students):
    Hour.objects.update(options={**RAW, "move_seconds": 60})
    Student.objects.update(time_percent=150)
    begin(hour, students[:2])
    (first,) = live_tables(hour)
    with time_machine.travel(timezone.now(), tick=False):
        resign_all_but_first(first)
        page = signed_in(students[0]).sees(first.room)
        sit_down(*students[:2])
        room = play.catch_up(table_of(students[0]).room)
        assert room.deadline - timezone.now() == timedelta(seconds=90)
    assert room.get_absolute_url() in page
    assert 'data-seconds="20"' in page
    assert "rematch" not in page


def test_an_old_table_links_to_the_live_one_but_sends_nobody_there(hour, students):
    begin(hour, students[:2])
    (first,) = live_tables(hour)
    resign_all_but_first(first)
    resign_all_but_first(table_of(students[0]))
    page = signed_in(students[0]).sees(first.room)
    assert "countdown" not in page
    assert "Go to table 3" in page


def test_a_student_who_leaves_stays_away_until_they_say_otherwise(hour, students):
    ana = signed_in(students[0])
    begin(hour, students[:3])
    (table,) = live_tables(hour)
    ana.post("leave_class", hour.course_id)
    assert table_of(students[0]) == table
    finish(table, "won", "middle", "lost")
    seating.advance(hour)
    assert "You have left" in ana.get("classroom", hour.course_id).text
    assert table_of(students[0]) is None
    ana.post("return_to_class", hour.course_id)
    resign_all_but_first(table_of(students[1]))
    assert table_of(students[0])


def test_leaving_at_once_resigns(hour, students):
    begin(hour, students[:2])
    (table,) = live_tables(hour)
    sit_down(students[0])
    signed_in(students[0]).post("leave_class", hour.course_id, resign=table.room.code)
    seating.advance(hour)
    assert table.placings.get(student=students[0]).outcome == "lost"
    assert not live_tables(hour)


def test_a_phone_long_offline_is_passed_over_until_it_wakes(hour, students):
    sockets = [presence.enter_classroom(student) for student in students[:4]]
    hours.open_hour(hour)
    for socket in sockets[2:]:
        presence.depart(socket)
    assert online(hour) == {student.pk for student in students[:2]}
    with later(OFFLINE_GRACE + timedelta(seconds=1)):
        seating.seat_present(hour)
        assert [set(players_at(table)) for table in live_tables(hour)] == [set(students[:2])]
        for student in students[2:4]:
            presence.enter_classroom(student)
        seating.catch_up_all()
    assert set(players_at(table_of(students[2]))) == set(students[2:4])


@pytest.mark.parametrize(("field", "reason"), [("paused_at", "paused"), ("ends_at", "time is up")])
def test_nobody_is_seated_in_a_pause_or_after_time(hour, students, field, reason):
    begin(hour, students[:2])
    Hour.objects.update(**{field: timezone.now()})
    resign_all_but_first(live_tables(hour)[0])
    assert not live_tables(hour)
    with pytest.raises(Illegal, match=reason):
        seating.seat_present(hour)


def test_a_forgotten_hour_ends_by_itself_once_its_tables_have(hour, students):
    begin(hour, students[:2])
    sit_down(*students[:2])
    with later(timedelta(minutes=hour.minutes) + seating.LINGER):
        seating.catch_up_all()
        assert Hour.objects.get().stage == Hour.Stage.RUNNING
        finish(live_tables(hour)[0], "won", "lost")
        seating.catch_up_all()
    assert Hour.objects.get().stage == Hour.Stage.ENDED
    assert [each.automatic for each in hour.interventions.all()] == [True]


@pytest.mark.parametrize("game", ["validity", "plainlang"])
def test_a_stopped_game_has_no_result_and_takes_no_more_moves(course, teacher, students, game):
    hour = new_hour(course, game)
    begin(hour, students[:2])
    (table,) = live_tables(hour)
    ana = signed_in(students[0])
    ana.sees(table.room)
    seating.end_hour(hour, stop_tables=True)
    assert list(table.placings.values_list("live", "outcome")) == [(False, "")] * 2
    assert ana.act(table.room, "resign").status_code == 409
    assert "The instructor stopped this game" in ana.sees(table.room)
    for route in ("replay", "record"):
        assert teacher.get(route, table.room.code).status_code == 200


def test_a_table_stopped_before_its_deal_can_still_be_read(hour, teacher, students):
    begin(hour, students[:2])
    (table,) = live_tables(hour)
    seating.end_hour(hour, stop_tables=True)
    for route in ("room", "replay", "record"):
        assert teacher.get(route, table.room.code).status_code == 200


def test_only_its_players_and_instructors_see_a_table(hour, students, teacher, other_teacher):
    begin(hour, students[:2])
    code = live_tables(hour)[0].room.code
    visitors = [teacher, signed_in(students[0]), signed_in(students[2]), other_teacher]
    assert [each.get("room", code).status_code for each in visitors] == [200, 200, 403, 403]
    assert teacher.post("rematch", code).status_code == 403


def test_picked_deals_are_taken_in_turn(course, students):
    deals = ["x x y -> -> - - i e", "x y y -> -> - - i e"]
    hour = new_hour(course, options={"game": 1, "deal": "picked", "squares": "\n".join(deals)})
    begin(hour, students[:2])
    for _ in range(2):
        finish(live_tables(hour)[0], "won", "lost")
        seating.advance(hour)
    dealt = [table.room.validity_setup.squares for table in hour.tables.all()]
    assert dealt == [*deals, deals[0]]


@pytest.mark.django_db(transaction=True)
def test_the_last_move_itself_starts_the_next_table(hour, students):
    begin(hour, students[:2])
    (table,) = live_tables(hour)
    signed_in(students[0]).act(table.room, "resign")
    assert fresh(table.room).finished
    assert table_of(students[0]).number == 2


@pytest.mark.django_db(transaction=True)
def test_racing_servers_seat_a_round_once(hour):
    begin(hour, enrol(hour.course, *(f"Student {n}" for n in range(9))))
    for table in live_tables(hour):
        finish(table, "won", "middle", "lost")

    def advance(_):
        try:
            seating.advance(hour)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(advance, range(4)))
    assert list(hour.tables.values_list("round", flat=True)) == [1, 1, 1, 2, 2, 2]
