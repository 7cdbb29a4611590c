from datetime import timedelta

import pytest
from django.utils import timezone

from games.actions import hours
from games.courses.standings import standings
from games.lib.form_tokens import new_token
from games.models import Intervention, Person, Student
from games.views.courses.interventions import HOUR_SHEETS, TABLE_SHEETS
from tests.courses import enrol, new_course, new_hour, record_game, signed_in
from tests.games.courses.board import intervene, players, playing, running_hour
from tests.tables import fresh

pytestmark = pytest.mark.second_pass


@pytest.fixture
def hour(teacher, course, students):
    return running_hour(teacher, course, students)


@pytest.fixture
def old_table(course, students):
    hour = new_hour(course, stage="ended")
    return record_game(hour, dict(zip(students, ["won", "middle", "lost"], strict=False)))


def letters(course, students):
    graded = standings(course)
    return [graded[student.pk].grade.letter for student in students[:3]]


def test_every_sheet_opens_and_refuses_to_act_without_a_reason(teacher, course, hour):
    table = playing(hour)[0]
    for kind in HOUR_SHEETS:
        assert "Tap a reason" in teacher.get("intervene", course.pk, hour.pk, kind).text
        assert intervene(teacher, hour, kind, ready_reason=" ").status_code == 422
    for kind in TABLE_SHEETS:
        sheet = teacher.get("intervene_at_table", course.pk, hour.pk, table.pk, kind)
        assert f"table {table.number}" in sheet.text
        assert intervene(teacher, table, kind, ready_reason="").status_code == 422
    assert not Intervention.objects.exists()


@pytest.mark.parametrize(
    "bad", [{"reason": "a\0b"}, {"reason": "x" * 501}, {"minutes": "9" * 99}, {"token": ""}]
)
def test_bad_input_is_refused_in_the_sheet(teacher, hour, bad):
    response = intervene(teacher, hour, "add-time", **{"minutes": 5, **bad})
    assert (response.status_code, response["Moothall-Show-In"]) == (422, "sheet")
    assert not Intervention.objects.exists()


def test_a_double_tap_adds_time_once(teacher, hour):
    table = playing(hour)[0]
    before, token = table.room.deadline, new_token()
    for _ in range(2):
        response = intervene(teacher, table, "add-time", minutes=2, token=token, reason="Wi-Fi")
        assert "Added 2 minutes at table 1." in response.text
    assert fresh(table.room).deadline == before + timedelta(minutes=2)
    assert Intervention.objects.get().reason == "A question: Wi-Fi"


def test_a_refusal_keeps_what_was_typed_and_logs_nothing(teacher, hour):
    response = intervene(teacher, playing(hour)[0], "resume", reason="<b>back</b>")
    assert response.status_code == 409
    assert "is not paused" in response.text
    assert 'value="&lt;b&gt;back&lt;/b&gt;"' in response.text
    assert not Intervention.objects.exists()


def test_pausing_the_hour_stops_its_clock_and_keeps_an_earlier_pause(teacher, hour, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    first, second = playing(hour)
    ends_at, deadline = hour.ends_at, second.room.deadline
    intervene(teacher, first, "pause")
    time_machine.shift(timedelta(seconds=1))
    intervene(teacher, hour, "pause")
    assert fresh(second.room).paused
    time_machine.shift(timedelta(minutes=7))
    intervene(teacher, hour, "add-time", minutes=5)
    intervene(teacher, hour, "resume")
    hour.refresh_from_db()
    assert hour.ends_at == ends_at + timedelta(minutes=12)
    assert fresh(second.room).deadline == deadline + timedelta(minutes=7)
    assert fresh(first.room).paused


def test_nobody_is_seated_while_the_hour_is_paused(teacher, hour):
    intervene(teacher, hour, "pause")
    for table in playing(hour):
        intervene(teacher, table, "reseat")
    assert not playing(hour)
    intervene(teacher, hour, "resume")
    assert len(playing(hour)) == 2


def test_reseating_stops_a_table_with_no_result_and_can_take_one_out(teacher, hour):
    table = playing(hour)[0]
    gone, *others = players(table)
    assert intervene(teacher, table, "reseat", without=gone.pk).status_code == 200
    assert [placing.outcome for placing in table.placings.all()] == ["", "", ""]
    assert set(players(playing(hour)[-1])) == set(others)
    assert not hour.attendances.get(student=gone).present
    assert gone.name not in Intervention.objects.get().summary
    assert "has finished" in intervene(teacher, table, "reseat").text


def test_chosen_students_are_seated_together_once(teacher, course, students, hour):
    late = enrol(course, "Gus", "Hal", "Ivy", "Jo")
    for student in late:
        hours.arrive(hour, student)
    for chosen in (late, late[:1], [late[0], students[0]]):
        ids = [each.pk for each in chosen]
        assert intervene(teacher, hour, "seat-together", students=ids).status_code == 422
    data = {"students": [late[0].pk, late[3].pk], "token": new_token()}
    for _ in range(2):
        assert intervene(teacher, hour, "seat-together", **data).status_code == 200
    assert {late[0], late[3]} in [set(players(table)) for table in playing(hour)]
    assert Intervention.objects.count() == 1


def test_cutting_the_runoff_short_puts_the_undecided_in_team_2(teacher, course, hour):
    decided, undecided = playing(hour)
    intervene(teacher, decided, "overrule", seat_1="won", seat_2="middle", seat_3="lost")
    assert intervene(teacher, hour, "cut-runoff").status_code == 200
    teams = {each.student: each.team for each in standings(course).values()}
    assert [teams[student] for student in players(decided)] == [3, 2, 1]
    assert [teams[student] for student in players(undecided)] == [2, 2, 2]
    assert fresh(undecided.room).finished
    assert intervene(teacher, hour, "cut-runoff").status_code == 409


def test_voiding_an_old_game_shows_what_changed_and_can_be_undone(
    teacher, course, students, old_table
):
    assert "3 grades changed" in intervene(teacher, old_table, "void").text
    assert letters(course, students) == ["", "", ""]
    assert "already voided" in intervene(teacher, old_table, "void").text
    assert "none to A" in intervene(teacher, old_table, "restore").text
    assert letters(course, students) == ["A", "B", "F"]
    log = teacher.get("course_log", course.pk).text
    assert log.index("Restored table 1.") < log.index("Voided table 1.") < log.index("A to none")


def test_overruling_an_old_game_regrades_and_keeps_the_referees_result(
    teacher, course, students, old_table
):
    ruling = {"seat_1": "lost", "seat_2": "middle", "seat_3": "won"}
    assert "A to F" in intervene(teacher, old_table, "overrule", **ruling).text
    assert letters(course, students) == ["F", "B", "A"]
    assert [seat.outcome for seat in fresh(old_table.room).seated] == ["won", "middle", "lost"]


@pytest.mark.parametrize(
    "ruling",
    ["won won won", "won middle middle", "won drawn lost", "middle drawn drawn", "won lost"],
)
def test_outcomes_that_no_game_could_have_are_refused(teacher, old_table, ruling):
    data = {f"seat_{seat}": outcome for seat, outcome in enumerate(ruling.split(), 1)}
    assert intervene(teacher, old_table, "overrule", **data).status_code == 422
    assert not Intervention.objects.exists()


def test_a_live_game_stops_when_voided_or_overruled_and_its_page_says_so(teacher, hour):
    first, second = playing(hour)
    intervene(teacher, first, "void")
    intervene(teacher, second, "overrule", seat_1="won", seat_2="middle", seat_3="lost")
    assert "voided this game" in signed_in(players(first)[0]).sees(first.room)
    winner = players(second)[0]
    page = signed_in(winner).sees(second.room)
    assert "You win" in page.partition("The instructor overruled this game")[0]
    assert signed_in(winner).act(second.room, "resign").status_code == 409


def test_ending_a_paused_hour_lets_tables_finish_until_they_are_stopped(teacher, hour):
    intervene(teacher, hour, "pause")
    intervene(teacher, hour, "end", tables="finish")
    assert [table.room.paused for table in playing(hour)] == [False, False]
    intervene(teacher, hour, "end", tables="stop")
    assert not playing(hour)
    assert intervene(teacher, hour, "end", tables="stop").status_code == 409


def test_an_hour_opened_by_mistake_can_be_ended_and_costs_nobody_anything(
    teacher, course, students
):
    hour = new_hour(course, minimum_games=2)
    teacher.post("admit", course.pk, hour.pk)
    assert "End the hour without playing" in teacher.get("hour", course.pk, hour.pk).text
    assert intervene(teacher, hour, "end").status_code == 200
    assert course.hours.get().stage == "ended"
    assert letters(course, students) == ["", "", ""]


def test_an_archived_course_cannot_be_changed(teacher, course, old_table):
    course.archived = True
    course.save()
    assert "archived" in intervene(teacher, old_table, "void").text
    assert not Intervention.objects.exists()


def test_ids_are_checked_against_the_course(teacher, course, hour):
    other = new_course(teacher, "Torts")
    [outsider] = enrol(other, "Oz")
    elsewhere, table = new_hour(other), playing(hour)[0]
    for response in (
        teacher.post("intervene", other.pk, hour.pk, "pause", reason="x"),
        teacher.post("intervene_at_table", other.pk, elsewhere.pk, table.pk, "void", reason="x"),
        teacher.post("mark_present", course.pk, hour.pk, outsider.pk),
        teacher.get("intervene", course.pk, hour.pk, "void"),
    ):
        assert response.status_code == 404
    assert intervene(teacher, table, "reseat", without=outsider.pk).status_code == 422


def test_ending_an_hour_can_change_a_thousand_grades(teacher, course):
    people = Person.objects.bulk_create(Person(name=f"S{n}") for n in range(1100))
    Student.objects.bulk_create(Student(course=course, person=p, last_name=p.name) for p in people)
    now = timezone.now()
    hour = new_hour(course, stage="running", minimum_games=1, started_at=now, ends_at=now)
    for page in (
        intervene(teacher, hour, "end"),
        teacher.get("course_log", course.pk),
        teacher.get("gradebook", course.pk, done=Intervention.objects.get().token),
    ):
        assert "1100 grades changed" in page.text
