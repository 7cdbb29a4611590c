"""A grade of several parts: its weights, overrides, pages and files."""

import datetime
import json
from decimal import Decimal
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games import registry
from games.actions import erasure, hours
from games.courses.course_grades import Weights, course_grades
from games.courses.standings import standings
from games.lib.form_tokens import new_token
from games.models import (
    Assistant,
    Course,
    Intervention,
    PartOverride,
    Person,
    Seat,
    Student,
    TotalChange,
)
from games.play.course_parts import GradePart, Item, NewTerm
from tests import gradebooks
from tests.courses import enrol, new_course, new_hour, record_game, signed_in
from tests.games.courses.test_gradebook import SCALE, previewed, words
from tests.gradebooks import rows_of
from tests.tables import Visitor
from tests.terms import play_term


class Essays(GradePart):
    slug, title, explanation = "essays", "Essays", "Marked by hand."

    def __init__(self):
        self.marks, self.asked = {}, 0

    def items(self, course, students):
        self.asked += 1
        return {pk: [Item("<Hume>", Decimal(n), Decimal(3))] for pk, n in self.marks.items()}


@pytest.fixture
def essays(monkeypatch):
    monkeypatch.setitem(registry.grade_parts, "essays", Essays())
    return registry.grade_parts["essays"]


def weigh(course, ladder, **others):
    course.weight = Decimal(ladder)
    course.save()
    for part, points in others.items():
        course.part_weights.create(part=part, points=points)


def held(course, **fields):
    now = timezone.now()
    return new_hour(course, **{"stage": "ended", "started_at": now, "ended_at": now, **fields})


@pytest.fixture
def trio(course, essays):
    """On the ladder Ana has an A, Ben an F and Chi nothing. Ana and Ben came to one of two hours,
    and Chi to neither. Ana's essay has 2 of 3, and Chi's 3."""
    ana, ben, chi = trio = enrol(course, "Ana Abe", "Ben Bell", "Chi Cole")
    for number, student in enumerate(trio, 1):
        Student.objects.filter(pk=student.pk).update(student_id=f"00{number}451")
    record_game(held(course), {ana: "won", ben: "lost"})
    held(course, title="Second")
    essays.marks = {ana.pk: 2, chi.pk: 3}
    return trio


@pytest.fixture
def weighted(course, trio):
    weigh(course, 40, class_hours=10, essays=30)
    return course


def points(course):
    grades = course_grades(Course.objects.get(pk=course.pk)).values()
    return [each.total.points and str(each.total.points) for each in grades]


def notes(student):
    items = registry.grade_parts["class_hours"].items(student.course, [student])[student.pk]
    return [(item.note, item.earned, item.possible) for item in items]


def test_a_course_is_all_ladder_until_it_is_changed(teacher, course, trio, essays):
    assert points(course) == ["95.00", "50.00", None]
    header, ana, *_ = rows_of(teacher.get("grades_csv", course.pk))
    assert header == ["name", "student_id", "letter", "percent", "points", "username", "email"]
    assert ana == ["Ana Abe", "001451", "A", "95.00", "95.00", "", ""]
    assert "Class hours" not in teacher.get("student_record", course.pk, trio[0].pk).text
    assert essays.asked == 0


def test_the_gradebook_and_both_records_show_the_arithmetic(teacher, weighted, trio):
    assert points(weighted) == ["63.00", "40.00", "60.00"]
    page = words(teacher.get("gradebook", weighted.pk))
    assert "Ana Abe 78.75% · 63 pts 38 + 5 + 20 A 95% · 38 pts 3 ÷ 1" in page
    assert "50% · 5 pts 1 ÷ 2 66.67% · 20 pts 2 ÷ 3" in page
    assert "Ben Bell 50% · 40 pts 20 + 5 out of 50" in page
    ana = signed_in(trio[0])
    for response in (
        ana.get("my_record", weighted.pk),
        teacher.get("student_record", weighted.pk, trio[0].pk),
    ):
        assert "Course grade so far: 78.75%" in words(response)
        assert "2 ÷ 3 = 66.67%. 66.67% of 30 points: 20 points" in words(response)
        assert "&lt;Hume&gt;" in response.text
    Course.objects.update(shows_grades=False)
    page = words(ana.get("my_record", weighted.pk))
    assert not [secret for secret in ("%", "Hume", "Did not play") if secret in page]


def test_weights_are_previewed_then_saved_and_logged(teacher, course, trio):
    typed = {"weight": "40", "weight_class_hours": " 10,0", "weight_essays": "30"}
    page = words(teacher.post("grade_scale", course.pk, **SCALE | typed))
    assert "out of 80: Ladder 40; Class hours 10; Essays 30." in page
    assert "Ana Abe 95% · 95 pts 78.75% · 63 pts" in page
    data = previewed(teacher, course, **typed)
    stale = teacher.post("grade_scale", course.pk, **data | {"weight_essays": "31"})
    assert "changed after the preview" in stale.text
    assert points(course) == ["95.00", "50.00", None]

    page = words(teacher.client.get(teacher.post("grade_scale", course.pk, **data).url))
    assert "out of 80: Ladder 40, Class hours 10, Essays 30." in page
    assert "2 grades changed" in page
    assert "Ana Abe 95 to 78.75 3.000 still A" in page
    assert points(course) == ["63.00", "40.00", "60.00"]
    teacher.post("grade_scale", course.pk, **previewed(teacher, course, weight_essays=""))
    assert points(course) == ["95.00", "50.00", None]


def test_the_ladder_can_have_no_weight(teacher, course, trio):
    data = previewed(teacher, course, weight="0", weight_essays="9")
    teacher.post("grade_scale", course.pk, **data)
    assert points(course) == ["6.00", None, "9.00"]
    assert "Ladder:" not in words(teacher.get("student_record", course.pk, trio[0].pk))
    header = rows_of(teacher.get("grade_file", course.pk, system="moodle"))[0]
    assert header[3:] == ["Moothall essays", "Moothall course grade"]


def test_a_part_is_overridden_excused_and_given_back(teacher, weighted, trio):
    def adjust(setting, **more):
        data = {"part": "essays", "setting": setting, "reason": "Oral exam", **more}
        return teacher.post("override_part", weighted.pk, trio[0].pk, **data)

    once = {"percent": "90,5 %", "token": new_token()}
    first, again = (adjust("percent", **once) for _ in range(2))
    assert first.url == again.url
    page = words(teacher.client.get(first.url))
    assert "78.75 to 87.69" in page
    assert "2 ÷ 3 = 66.67%. The instructor has set this part to 90.5%" in page
    assert "already" in adjust("percent", percent="90.50").text
    for setting, more, total in (
        ("percent", {"percent": "0"}, "43.00"),
        ("excused", {}, "68.80"),
        ("earned", {}, "63.00"),
    ):
        adjust(setting, **more)
        assert points(weighted) == [total, "40.00", "60.00"]
    assert Intervention.objects.filter(student=trio[0], reason="Oral exam").count() == 4


@pytest.mark.parametrize(
    "change",
    [
        *({"part": part} for part in ("ladder", "rigornomic", "total")),
        *({"percent": percent} for percent in ("", "101", "-1", "NaN")),
        {"setting": "excused"},
        {"setting": "earned", "percent": ""},
        {"reason": " "},
    ],
)
def test_a_bad_override_changes_nothing(teacher, weighted, trio, change):
    data = {"part": "essays", "setting": "percent", "percent": "80", "reason": "Typed with care"}
    response = teacher.post("override_part", weighted.pk, trio[0].pk, **data | change)
    assert "Nothing was saved" in response.text
    assert "Typed with care" in response.text or "reason" in change
    assert not PartOverride.objects.exists()
    assert not Intervention.objects.exists()


def test_class_hours_count_for_those_who_came_to_a_table(teacher, course):
    ana, ben, chi, dee = enrol(course, "Ana", "Ben", "Chi", "Dee")
    weigh(course, 0, class_hours=10)
    hour = held(course)
    record_game(hour, {ana: "", ben: ""})
    Seat.objects.filter(person=ben.person).update(awaited=True)
    teacher.post("excuse_student", course.pk, chi.pk, hour=hour.pk, excused="yes", reason="Ill")
    [late] = enrol(course, "Eve")
    for uncounted in ({"graded": False}, {"started_at": None}, {"stage": "running"}):
        held(course, **uncounted)
    assert notes(ana) == [("Played", 1, 1)]
    assert notes(ben) == notes(dee) == [("Did not play", 0, 1)]
    assert notes(chi) == [("Excused", 0, 0)]
    assert notes(late) == []


def test_a_student_who_changes_section_keeps_the_hours_that_were_theirs(course):
    [ana] = enrol(course, "Ana")
    for section in (course.sections.create(name=name) for name in "AB"):
        Student.objects.update(section=section)
        for each in course.sections.all():
            hours.note_expected(held(course, section=each, stage="running"))
        course.hours.update(stage="ended")
    assert notes(ana) == [("Did not play", 0, 1)] * 2


def test_made_up_games_meet_the_minimum_and_leave_the_mean_alone(teacher, course, monkeypatch):
    ana, ben, chi = enrol(course, "Ana", "Ben", "Chi")
    hour = held(course, minimum_games=3)
    record_game(hour, {ana: "won", ben: "lost"})
    made_up = {(ana.pk, hour.pk): 5, (chi.pk, hour.pk): 1, (ben.pk, hour.pk): 0}
    monkeypatch.setattr(registry, "made_up_games", [lambda course_id: made_up] * 2)
    grades = [each.grade for each in standings(course).values()]
    assert [(each.teams, each.missed) for each in grades] == [((3,), 0), ((1,), 2), ((), 1)]
    assert notes(chi) == [("Made up", 1, 1)]
    assert "2 made-up games count" in words(signed_in(chi).get("my_record", course.pk))


def test_the_queries_do_not_grow_with_the_class(teacher):
    counts = []
    for size in (3, 9):
        course = new_course(teacher)
        play_term(course, size, hours=size // 3, rounds=1, random=Random(size))
        weigh(course, 1, **dict.fromkeys(registry.grade_parts, 1))
        with CaptureQueriesContext(connection) as queries:
            assert len(course_grades(course)) == size
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_each_part_and_the_total_has_a_column(teacher, weighted, trio):
    PartOverride.objects.create(student=trio[2], part="class_hours", percent=None)
    header, ana, _, chi = rows_of(teacher.get("grades_csv", weighted.pk))
    assert header[9::2] == ["ladder_points", "class_hours_points", "essays_points", "total_points"]
    assert ana[2:5] == ["A", "95.00", "38.00"]
    assert ana[8:] == ["95.00", "38.00", "50.00", "5.00", "66.67", "20.00", "78.75", "63.00"]
    assert chi[9::2] == ["", "EX", "30.00", "80.00"]

    rows = rows_of(teacher.get("grade_file", weighted.pk, system="canvas"))
    assert [row[5:] for row in rows] == [
        ["Moothall ladder", "Moothall class hours", "Moothall essays", "Moothall course grade"],
        ["40.00", "10.00", "30.00", "80.00"],
        ["38.00", "5.00", "20.00", "63.00"],
        ["20.00", "5.00", "", "40.00"],
        ["", "EX", "30.00", "80.00"],
    ]
    names = {"heading": "", "class_hours-heading": " ", "total-heading": "Logic"}
    header, ana, *_ = rows_of(teacher.get("grade_file", weighted.pk, system="brightspace", **names))
    assert header[1:-1] == [
        "Moothall essays Points Grade <Numeric MaxPoints:30>",
        "Logic Points Grade <Numeric MaxPoints:80>",
    ]
    assert ana == ["#001451", "20.00", "63.00", "#"]
    for bad in ({"essays-heading": "LOGIC"}, {"essays-heading": "", "total-heading": ""}):
        response = teacher.get("grade_file", weighted.pk, system="canvas", **names | bad)
        assert response.status_code == 422


CHOICES = {
    "column": "none",
    "class_hours-column": "new",
    "class_hours-heading": "Hours",
    "total-column": "new",
    "total-heading": "Moothall course grade",
    "essays-maximum": "100",
}


@pytest.mark.parametrize("system", gradebooks.SYSTEMS)
def test_several_columns_are_filled_in_one_file(teacher, weighted, system):
    data = gradebooks.gradebook(system, gradebooks.accounts("Ana Abe", "Ben Bell", "Chi Cole"))
    old = 5 if system == "canvas" else 4
    choices = CHOICES | {"essays-column": old}
    response = gradebooks.fill(teacher, weighted, data, **choices)
    header, *_, ana, ben, _ = rows_of(response)
    assert ana[old : old + 3] == ["66.67", "5.00", "63.00"]
    assert ben[old : old + 3] == [gradebooks.OLD_GRADE, "5.00", "40.00"]
    assert header[old + 1].startswith("Hours")

    forms = gradebooks.fill(teacher, weighted, response.content).context["choices"].forms
    assert [form["column"].value() for _, form in forms] == ["new", "new", "new", str(old + 2)]
    for bad, why in (
        ({"column": old, "maximum": 100}, "Another part goes in that column"),
        ({"total-heading": "hours"}, "Another column has this name"),
        ({name: "none" for name in choices if name.endswith("column")}, "at least one"),
    ):
        assert why in gradebooks.fill(teacher, weighted, data, **choices | bad).text


@pytest.fixture
def monday(weighted, trio):
    """Ana's section. Ben is in another, and Chi in none."""
    for student, name in zip(trio, ("Monday", "Friday"), strict=False):
        section = weighted.sections.create(name=name)
        Student.objects.filter(pk=student.pk).update(section=section)
    return weighted.sections.get(name="Monday")


def test_an_instructor_filters_and_exports_by_section(teacher, weighted, monday):
    def named(route, section, **more):
        text = teacher.get(route, weighted.pk, section=section, **more).text
        return [name for name in ("Abe", "Bell", "Cole") if name in text]

    for route in ("gradebook", "grades_csv", "games_csv"):
        assert named(route, monday.pk) == ["Abe"]
        assert teacher.get(route, weighted.pk, section="0").status_code == 404
    assert named("grade_file", monday.pk, system="moodle") == ["Abe"]
    assert named("grades_csv", "none") == ["Cole"]
    # Moodle could take Ana's row for Ben's, though he is not in the file.
    Student.objects.update(username="same", student_id="")
    response = teacher.get("grade_file", weighted.pk, section=monday.pk, system="moodle")
    assert "Another student has the same" in response.text


def test_an_assistant_only_reads_and_only_their_section(teacher, weighted, trio, monday):
    ana, ben, _ = trio
    for student in (ana, ben):
        done = teacher.post("override_grade", weighted.pk, student.pk, letter="B", reason="Illness")
    Student.objects.filter(first_name="Chi").update(dropped=True)
    helper = Visitor(person=Person.objects.create(name="Tam", username="tam"))
    Assistant.objects.create(course=weighted, person=helper.person, section=monday)
    page = helper.get("gradebook", weighted.pk, done=done.url.partition("=")[2]).text
    assert "Ana Abe" in page
    assert not [word for word in ("Bell", "Cole", "Friday", "Export", "scale/") if word in page]
    page = helper.get("student_record", weighted.pk, ana.pk).text
    assert "Course grade so far" in page
    assert not [word for word in ("Illness", "override/", "excuse/") if word in page]
    assert helper.get("student_record", weighted.pk, ben.pk).status_code == 404
    assert helper.get("gradebook", weighted.pk, section="none").status_code == 404
    for route in ("grade_scale", "grade_file", "grades_csv", "games_csv"):
        assert helper.get(route, weighted.pk).status_code == 403
    for route in ("override_grade", "override_part", "excuse_student"):
        assert helper.post(route, weighted.pk, ana.pk).status_code == 403


def test_a_students_export_has_their_parts_and_erasure_takes_them(teacher, weighted, trio):
    ana = trio[0]
    data = {"part": "essays", "setting": "percent", "percent": "100", "reason": "Remarked"}
    teacher.post("override_part", weighted.pk, ana.pk, **data)
    kept = json.loads(teacher.get("export_student", weighted.pk, ana.pk).content)
    assert kept["part_overrides"] == [{"part": "essays", "percent": 100, "excused": False}]
    assert kept["course_grade"]["points"] == 73
    assert kept["course_grade"]["parts"]["essays"]["items"][0]["earned"] == 2
    assert kept["grade_changes"][0]["total_after"] == 91.25
    erasure.erase(ana, teacher.person)
    assert points(weighted) == ["40.00", "60.00"]
    assert not PartOverride.objects.exists()
    assert not TotalChange.objects.exists()


def test_a_new_term_gets_the_weights(teacher, weighted):
    term = NewTerm(weighted, new_course(teacher), datetime.timedelta(weeks=26), {}, {})
    for copy in registry.course_copiers:
        copy(term)
    assert Weights.of(term.new).others == {"class_hours": 10, "essays": 30}
