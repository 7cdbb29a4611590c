import pytest

from games.actions import hours
from games.lib.form_tokens import new_token
from games.models import Placing, Student
from tests.courses import new_hour, record_game, signed_in


def test_adding_by_hand_never_duplicates(teacher, course):
    wei = {"first_name": "Wei", "last_name": "Li"}
    teacher.post("add_student", course.pk, **wei)
    assert "already on the list" in teacher.post("add_student", course.pk, **wei).text
    teacher.post("add_student", course.pk, **wei, student_id="a17")
    clash = teacher.post("add_student", course.pk, first_name="Bo", student_id="A17")
    assert "Wei Li already has this student ID" in clash.text
    assert "Give a first name" in teacher.post("add_student", course.pk, first_name="\0").text
    assert course.students.count() == 2


def test_a_corrected_name_reaches_the_person(teacher, course, students):
    teacher.post("edit_student", course.pk, students[0].pk, first_name="Anna", last_name="Abe")
    assert Student.objects.get(person__name="Anna Abe").name == "Anna Abe"


def test_a_dropped_student_is_out_until_restored(teacher, course, students, stranger):
    ana = students[0]
    hours.arrive(new_hour(course, stage="open"), ana)
    teacher.post("drop_student", course.pk, ana.pk)
    assert not ana.attendances.get().present
    assert stranger.post("enter", ana.code).status_code == 403
    assert signed_in(ana).get("my_code", course.pk).status_code == 403
    assert "<h2><bdi>Ana Abe" not in teacher.get("student_slips", course.pk).text
    teacher.post("restore_student", course.pk, ana.pk)
    assert stranger.post("enter", ana.code).status_code == 302


@pytest.mark.parametrize("route", ["drop_student", "erase_student"])
def test_nobody_is_taken_from_a_live_table(route, teacher, course, students):
    ana, ben = students[:2]
    hour = new_hour(course, stage="running")
    hours.arrive(hour, ana)
    record_game(hour, {ana: "", ben: ""})
    Placing.objects.update(live=True)
    teacher.post(route, course.pk, ana.pk, confirmed="on")
    assert course.students.filter(dropped=False).count() == 6
    assert ana.attendances.get().present


def test_extra_time_needs_a_reason_and_is_logged_once(teacher, course, students):
    ana, token = students[0], new_token()
    teacher.post("set_extra_time", course.pk, ana.pk, time_percent=200)
    for _ in range(2):
        teacher.post(
            "set_extra_time", course.pk, ana.pk, time_percent=150, reason="Letter", token=token
        )
    assert course.students.get(time_percent=150) == course.interventions.get().student == ana


def test_slips_can_leave_out_those_who_are_in(teacher, course, students, stranger):
    stranger.post("enter", students[0].code)
    assert "Signed in, " in teacher.get("students", course.pk).text
    assert teacher.get("student_slips", course.pk).text.count('class="qr"') == 6
    page = teacher.get("student_slips", course.pk, unclaimed="").text
    assert [f"<h2><bdi>{each.name}" in page for each in students] == [False] + [True] * 5


@pytest.mark.parametrize("route", ["edit_student", "export_student", "student_slip"])
def test_a_student_is_reached_only_through_their_course(route, other_teacher, students):
    torts = other_teacher.person.taught_courses.get()
    assert other_teacher.get(route, torts.pk, students[0].pk).status_code == 404
