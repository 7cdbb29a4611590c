from datetime import date
from random import Random

import pytest

from games.actions.hours import FIXED_ONCE_BEGUN
from games.models import Course, Hour
from games.templatetags.moothall import described
from tests.courses import new_hour
from tests.hours import begin
from validity.engine.squares import write_squares
from validity.search.deals import raw_deal

PLAN = {
    "title": "Reductio",
    "date": "2031-02-03",
    "minutes": "45",
    "game": "validity",
    "graded": "on",
    "minimum_games": "2",
    "seating": "free",
    "move_seconds": "60",
    "validity-game": "3",
    "validity-deal": "raw",
}


def test_a_new_course_is_shown_its_first_steps(teacher, course):
    assert "Import your class list" in teacher.get("course", course.pk).text


def test_the_next_hour_starts_from_the_last(teacher, course):
    assert teacher.post("new_hour", course.pk, **PLAN).status_code == 302
    hour = course.hours.get()
    assert (hour.date, hour.minutes, hour.minimum_games) == (date(2031, 2, 3), 45, 2)
    form = teacher.get("new_hour", course.pk).context["form"]
    assert (form.hour["title"].value(), form.hour["seating"].value()) == ("", "free")
    assert (form.clocks["move_seconds"].value(), form.games["validity"]["game"].value()) == (60, 3)
    assert "Connectives with ↔ (Game 3) · Raw deals" in teacher.get("course", course.pk).text


def test_copying_editing_and_deleting(teacher, course):
    hour = new_hour(course, title="First")
    assert 'value="First"' in teacher.get("copy_hour", course.pk, hour.pk).text
    teacher.post("copy_hour", course.pk, hour.pk, **PLAN)
    teacher.post("edit_hour", course.pk, hour.pk, **{**PLAN, "title": "Changed"})
    assert [each.title for each in course.hours.all()] == ["Changed", "Reductio"]
    teacher.post("delete_hour", course.pk, hour.pk)
    assert course.hours.get().title == "Reductio"


@pytest.mark.parametrize(
    "fault",
    [
        {"minutes": "9" * 30},
        {"date": "soon"},
        {"game": "chess"},
        {"move_seconds": "-1"},
        {"validity-game": "\0"},
        {"validity-deal": "picked"},
        {"game": "plainlang", "plainlang-match_1": "no-such-match"},
    ],
)
def test_a_fault_is_shown_and_nothing_typed_is_lost(teacher, course, fault):
    page = teacher.post("new_hour", course.pk, **PLAN | fault).text
    assert 'aria-invalid="true"' in page
    assert 'value="Reductio"' in page
    assert not Hour.objects.exists()


def test_a_bad_deal_is_named_by_its_line(teacher, course):
    deal = write_squares(raw_deal(3, Random(1)))
    picked = PLAN | {"validity-deal": "picked"}
    bad = teacher.post("new_hour", course.pk, **picked, **{"validity-squares": f"{deal}\n\nq"})
    assert "Line 3:" in bad.text
    teacher.post("new_hour", course.pk, **picked, **{"validity-squares": f"{deal}\r\n\r\n{deal}"})
    assert described(course.hours.get()) == ["Connectives with ↔ (Game 3)", "2 hand-picked deals"]


def test_what_grades_rest_on_is_fixed_once_an_hour_has_begun(teacher, course, students):
    hour = new_hour(course, graded=False)
    begin(hour, students[:2])
    from_before = teacher.post("edit_hour", course.pk, hour.pk, **PLAN | {"title": "Mine"})
    assert "This hour has begun" in from_before.text
    assert 'value="Mine"' in from_before.text
    rest = {name: value for name, value in PLAN.items() if name not in FIXED_ONCE_BEGUN}
    teacher.post("edit_hour", course.pk, hour.pk, **rest | {"computer": "novice"})
    teacher.post("delete_hour", course.pk, hour.pk)
    hour.refresh_from_db()
    assert (hour.graded, hour.minimum_games, hour.options["game"]) == (False, 0, 3)
    assert hour.computer == "novice"


def test_an_archived_course_takes_no_plans(teacher, course):
    Course.objects.update(archived=True)
    assert "This course is archived" in teacher.post("new_hour", course.pk, **PLAN).text
    assert not Hour.objects.exists()


def test_another_courses_hour_is_not_found(other_teacher, course):
    own = other_teacher.person.taught_courses.get()
    assert other_teacher.post("delete_hour", own.pk, new_hour(course).pk).status_code == 404
