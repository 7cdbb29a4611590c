import pytest

from games.models import Course
from tests.courses import new_hour


@pytest.mark.second_pass
def test_a_form_sent_twice_makes_one_course(teacher):
    for _ in range(2):
        teacher.post("new_course", name=" Logic\xa0101 ", time_zone="Asia/Kolkata")
    course = teacher.person.taught_courses.get()
    assert (course.name, course.zone.key) == ("Logic 101", "Asia/Kolkata")


def test_an_unknown_time_zone_is_refused(teacher):
    assert "valid choice" in teacher.post("new_course", name="Logic", time_zone="Mars").text
    assert not Course.objects.exists()


def test_a_new_class_code_ends_the_old(teacher, course, stranger):
    teacher.post("renew_class_code", course.pk)
    assert stranger.get("join_course", course.code).status_code == 404
    assert stranger.get("join_course", Course.objects.get().code).status_code == 200


def test_an_archived_course_does_not_change_until_restored(teacher, course, students):
    def meddle():
        teacher.post("course_settings", course.pk, name="Torts", time_zone="UTC")
        teacher.post("renew_class_code", course.pk)
        teacher.post("add_student", course.pk, first_name="Gus")
        teacher.post("edit_student", course.pk, students[0].pk, first_name="Anna")
        teacher.post("set_extra_time", course.pk, students[1].pk, time_percent=150, reason="Note")
        teacher.post("reset_student", course.pk, students[2].pk)
        teacher.post("drop_student", course.pk, students[3].pk)

    def rows():
        return [*Course.objects.values("name", "code"), *course.students.order_by("pk").values()]

    before = rows()
    teacher.post("archive_course", course.pk)
    meddle()
    assert rows() == before
    assert teacher.get("export_student", course.pk, students[0].pk).status_code == 200
    teacher.post("restore_course", course.pk)
    meddle()
    assert sum(row not in before for row in rows()) == 6


def test_a_course_is_not_archived_in_the_middle_of_an_hour(teacher, course):
    new_hour(course, stage="running")
    teacher.post("archive_course", course.pk)
    assert not Course.objects.get().archived
