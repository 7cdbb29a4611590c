"""The gradebook, its scale, excuses and overrides."""

from decimal import Decimal
from fractions import Fraction

import pytest
from django.utils.html import strip_tags
from hypothesis import example, given
from hypothesis import strategies as st

from games.courses.standings import scale_of, standings
from games.engine.grading import Grade, Scale
from games.lib.form_tokens import new_token
from games.models import Attendance, Course, Intervention
from games.templatetags.grades import mean
from tests.courses import enrol, new_course, new_hour, record_game

SCALE = {name: str(value) for name, value in vars(Scale()).items()}


def words(response):
    return " ".join(strip_tags(response.text).split())


def letters(course):
    return [each.grade.letter for each in standings(Course.objects.get(pk=course.pk)).values()]


@pytest.fixture
def trio(course):
    return enrol(course, "Ana Abe", "Ben Bell", "Chi Cole")


@pytest.fixture
def hour(course, trio):
    """Ana has teams 3, 2, 2. Ben has 2, 3, 3. Chi has 1, and is two games short."""
    ana, ben, chi = trio
    hour = new_hour(course, stage="ended", minimum_games=3)
    record_game(hour, {ana: "won", ben: "middle", chi: "lost"})
    record_game(hour, {ana: "lost", ben: "won"}, team=3)
    record_game(hour, {ana: "drawn", ben: "drawn"}, team=3)
    record_game(hour, {ben: "drawn", chi: "drawn"}, team=1, hollow=True)
    return hour


def test_each_letter_shows_its_arithmetic(teacher, course, hour):
    Course.objects.update(weight=15)
    page = words(teacher.get("gradebook", course.pk))
    assert "Ana Abe B 85% · 12.75 pts 7 ÷ 3 = 2.33…, at least 2: B 3 + 2 + 2" in page
    assert "Ben Bell A 95% · 14.25 pts 8 ÷ 3 = 2.66…, at least 2.5: A 1 hollow draw" in page
    assert "3 ÷ 3 = 1, not above 1: F 2 missed 1 hollow draw 1 + 2 missed × 1" in page


@given(st.tuples(*[st.integers(0, 400)] * 3).filter(any), st.integers(100, 149))
@example((399, 1, 0), 100)
@example((0, 200, 199), 100)
def test_the_mean_as_shown_earns_the_same_letter(counts, d_above):
    teams = tuple(team for team, count in enumerate(counts, 1) for _ in range(count))
    grade = Grade(teams, {}, Scale(d_above=Decimal(d_above) / 100))
    shown = Fraction(mean(grade).removesuffix("…"))
    assert grade.scale.letter(shown) == grade.earned
    assert 0 <= grade.mean - shown < Fraction(1, 100)
    assert mean(grade).endswith("…") == (shown != grade.mean)


def previewed(teacher, course, **changes):
    data = SCALE | changes
    form = teacher.post("grade_scale", course.pk, **data).context["form"]
    return data | {"previewed": form.fingerprint, "save": "", "reason": "A hard term"}


@pytest.mark.parametrize("typed", ["2.3", "2,3", " 2,30\N{NO-BREAK SPACE}", "２．３"])
def test_a_preview_shows_who_would_change_and_saves_nothing(teacher, course, hour, typed):
    data = SCALE | {"a_from": typed, "a_percent": "97,5 %"}
    page = words(teacher.post("grade_scale", course.pk, **data))
    assert "Now11001 If saved20001" in page
    assert "1 letter would change, and the points of 2 students" in page
    assert "Ana Abe2.33…B to A85 to 97.5" in page
    assert letters(course) == ["B", "A", "F"]


def test_a_scale_is_saved_once_and_shows_what_changed(teacher, course, hour):
    data = previewed(teacher, course, a_from="2,3") | {"token": new_token()}
    first, second = (teacher.post("grade_scale", course.pk, **data) for _ in range(2))
    assert first.url == second.url
    assert letters(course) == ["A", "A", "F"]
    assert Intervention.objects.get().reason == "A hard term"
    assert "B to A" in words(teacher.client.get(first.url))


def test_a_scale_that_changes_only_points_does_not_say_that_no_grade_changed(teacher, course, hour):
    saved = teacher.post("grade_scale", course.pk, **previewed(teacher, course, a_percent="99"))
    page = words(teacher.client.get(saved.url))
    assert "Ben Bell A 99%" in page
    assert "No letter changed" in page


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"a_from": "2.1"}, "changed after the preview"),
        ({"reason": " "}, "required"),
        ({"token": ""}, "incomplete"),
        ({"b_from": "2.3"}, "must be below A"),
        ({"d_percent": "80"}, "cannot be more than C"),
        ({"a_from": "3.5"}, "less than or equal to 3"),
        ({"weight": "1,000"}, "2 decimal places"),
        ({"weight": "0"}, "at least one part"),
        ({"weight_class_hours": "-1"}, "greater than or equal"),
        ({"weight": "1e999999999"}, "less than or equal"),
        *(({"c_from": bad}, "Enter a number") for bad in ("NaN", "inf", "1\0", "1,2,3")),
    ],
)
def test_a_bad_scale_is_refused(teacher, course, change, message):
    data = previewed(teacher, course, a_from="2.3") | change
    response = teacher.post("grade_scale", course.pk, **data)
    assert message in response.text
    assert "A hard term" in response.text or "reason" in change
    assert scale_of(Course.objects.get()) == Scale()


def test_an_excuse_lifts_the_shortfall_until_it_is_withdrawn(teacher, course, trio):
    ana, ben, _ = trio
    hour = new_hour(course, stage="ended", minimum_games=3)
    record_game(hour, {ana: "won", ben: "lost"})

    def excuse(choice):
        data = {"hour": hour.pk, "excused": choice, "reason": "Ill"}
        return teacher.post("excuse_student", course.pk, ana.pk, **data)

    page = words(teacher.client.get(excuse("yes").url))
    assert "C to A" in page
    assert "11 January: excused from the minimum" in page
    assert "already excused" in excuse("yes").text
    excuse("no")
    assert letters(course)[0] == "C"
    assert Intervention.objects.count() == 2


def test_an_override_keeps_the_earned_letter_in_sight(teacher, course, hour, trio):
    for letter, shown in (("C", "C 75% · 75 pts 3 ÷ 3"), ("EX", "EX 3 ÷ 3"), ("", "F 50%")):
        teacher.post("override_grade", course.pk, trio[2].pk, letter=letter, reason="Oral exam")
        assert f"Chi Cole {shown}" in words(teacher.get("gradebook", course.pk))
    assert Intervention.objects.count() == 3


def test_bad_adjustments_change_nothing(teacher, course, hour, trio):
    other = new_course(teacher, "Torts")
    [foreign], foreign_hour = enrol(other, "Oz"), new_hour(other, minimum_games=1)
    good = {"letter": "A", "hour": hour.pk, "excused": "yes", "reason": "Typed with care"}
    for route, change in (
        ("override_grade", {"letter": "Z"}),
        ("override_grade", {"reason": ""}),
        ("excuse_student", {"hour": foreign_hour.pk}),
        ("excuse_student", {"hour": "9" * 30}),
        ("excuse_student", {"reason": "a\0"}),
    ):
        response = teacher.post(route, course.pk, trio[0].pk, **good | change)
        assert "Nothing was saved" in response.text
        assert "Typed with care" in response.text or "reason" in change
        assert teacher.post(route, course.pk, foreign.pk, **good).status_code == 404
    assert not Intervention.objects.exists()
    assert not Attendance.objects.exists()


def test_an_archived_course_keeps_its_grades(teacher, course, hour, trio):
    data = previewed(teacher, course, a_from="2.3")
    data |= {"letter": "A", "hour": hour.pk, "excused": "yes"}
    Course.objects.update(archived=True)
    for route, *ids in (
        ["grade_scale"],
        ["override_grade", trio[0].pk],
        ["excuse_student", trio[0].pk],
    ):
        assert "is archived" in teacher.post(route, course.pk, *ids, **data).text
    assert not Intervention.objects.exists()
