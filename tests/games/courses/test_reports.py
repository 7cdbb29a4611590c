"""The ladder's chart, students' records and the file of games."""

import csv
import datetime
import io
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Course, Seat, Student, Table
from tests.courses import enrol, new_course, new_hour, record_game, signed_in
from tests.terms import play_term

pytestmark = pytest.mark.second_pass


@pytest.fixture
def tables(course, students):
    ana, ben, chi, *_ = students
    hour = new_hour(course)
    return [
        record_game(hour, {ana: "won", ben: "middle", chi: "lost"}),
        record_game(hour, {ana: "lost", ben: "won"}, team=3),
        record_game(hour, {ana: "drawn", ben: "drawn"}, team=2, hollow=True),
    ]


def test_the_chart_draws_and_tells_each_game(teacher, course, tables):
    response = teacher.get("ladder", course.pk, q="ana")
    [(_, steps)] = response.context["climbs"]
    assert [(step.mark, step.lanes, step.story) for step in steps] == [
        ("W", "from2 to3", "Won in the run-off, to team 3"),
        ("L", "from3 to2", "Lost, from team 3 to team 2"),
        ("D", "from2 to2", "Drew. Not counted: hollow draw"),
    ]
    for table, step in zip(tables, steps, strict=True):
        assert f'href="/rooms/{table.room.code}/replay/"' in response.text
        assert step.story in response.text


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ({"team": "3"}, ["Ben Bell"]),
        ({"q": "O’NEIL, zoe"}, ["Zoë O'Neil"]),
        ({"q": "\0", "team": "x", "page": "y"}, []),
    ],
)
def test_the_ladder_is_filtered(teacher, course, tables, query, names):
    enrol(course, "Zoë O'Neil")
    page = teacher.get("ladder", course.pk, **query).context["page"]
    assert [each.student.name for each in page] == names


@pytest.mark.parametrize(
    ("route", "advice"), [("ladder", "Run a class hour"), ("gradebook", "Add your students")]
)
def test_an_empty_report_says_what_to_do(teacher, course, route, advice):
    assert advice in teacher.get(route, course.pk, done="\0").text


def test_reports_take_a_fixed_number_of_queries(teacher):
    counts = []
    for size, hours in ((6, 3), (18, 6)):
        course = new_course(teacher)
        play_term(course, size, hours, rounds=3, random=Random(1))
        counts.append({})
        for route in ("ladder", "gradebook", "mistakes", "games_csv"):
            with CaptureQueriesContext(connection) as queries:
                assert teacher.get(route, course.pk).status_code == 200
            counts[-1][route] = len(queries)
    assert counts[0] == counts[1]


def test_a_student_sees_their_own_record_and_no_other(teacher, course, students, tables):
    ana, ben, chi, *_ = students
    teacher.post("override_grade", course.pk, chi.pk, letter="D", reason="In confidence")
    visitor = signed_in(chi)
    page = visitor.get("my_record", course.pk).text
    assert "Grade so far: D" in page
    assert "1 ÷ 1" in page
    assert tables[0].room.code in page
    for secret in (ana.name, ben.name, tables[1].room.code, "In confidence", "/hours/"):
        assert secret not in page
    assert visitor.get("student_record", course.pk, chi.pk).status_code == 403


def test_a_course_may_keep_grades_from_students(course, students, tables):
    Course.objects.update(shows_grades=False)
    page = signed_in(students[0]).get("my_record", course.pk).text
    assert "Won in the run-off" in page
    assert "Grade so far" not in page
    assert "÷" not in page


def test_a_record_leads_to_the_board(teacher, course, students, tables):
    Student.objects.filter(pk=students[0].pk).update(dropped=True)
    page = teacher.get("student_record", course.pk, students[0].pk).text
    assert tables[0].hour.get_absolute_url() in page


def test_the_file_has_a_row_for_each_student_in_each_game(teacher, course, students, tables):
    Course.objects.update(time_zone="America/Detroit")
    Student.objects.filter(pk=students[0].pk).update(first_name="=1+1", last_name="", dropped=True)
    Table.objects.update(closed_at=datetime.datetime(2027, 1, 12, 2, 30, tzinfo=datetime.UTC))
    Table.objects.filter(pk=tables[1].pk).update(voided=True)
    Seat.objects.filter(room=tables[0].room, number=1).update(score=-2)
    response = teacher.get("games_csv", course.pk)
    rows = list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))
    assert [int(row["table"] + row["seat"]) for row in rows] == [11, 12, 13, 21, 22, 31, 32]
    assert rows[0] == {
        "date": "2027-01-11",
        "hour": "11 January",
        "round": "1",
        "table": "1",
        "game": "validity",
        "started": "",
        "finished": "2027-01-11 21:30:00",
        "time_zone": "America/Detroit",
        "name": "'=1+1",
        "student_id": "",
        "seat": "1",
        "outcome": "won",
        "score": "-2",
        "team_before": "",
        "team_after": "3",
        "counted": "yes",
        "why_not_counted": "",
        "computer": "",
        "graded": "yes",
        "runoff": "yes",
        "hollow": "no",
        "voided": "no",
        "overruled": "no",
        "replay": f"http://testserver/rooms/{tables[0].room.code}/replay/",
    }
    assert [row["why_not_counted"] for row in rows[4:6]] == ["Voided", "Hollow draw"]


def test_the_plain_file_of_grades_needs_no_ids(teacher, course, students):
    record_game(new_hour(course), {students[0]: "won", students[1]: "lost"})
    Student.objects.filter(pk=students[0].pk).update(first_name="=1+1")
    Student.objects.filter(pk__in=[each.pk for each in students[3:]]).update(dropped=True)
    text = teacher.get("grades_csv", course.pk).content.decode("utf-8-sig")
    assert [(r["name"], r["letter"], r["points"]) for r in csv.DictReader(io.StringIO(text))] == [
        ("'=1+1 Abe", "A", "95.00"),
        ("Ben Bell", "F", "50.00"),
        ("Chi Cole", "", ""),
    ]
