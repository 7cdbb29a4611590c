import pytest

from games.models import Person, Student
from tests.courses import enrol
from tests.games.courses.board import intervene, playing, running_hour

BOTH = ("Wei Zhang (003451)", "Wei Zhang (005451)")


@pytest.fixture
def namesakes(course):
    pair = enrol(course, "Wei Zhang", "Wei Zhang")
    for student, number in zip(pair, ("003451", "005451"), strict=True):
        Student.objects.filter(pk=student.pk).update(student_id=number)
    return pair


def test_an_instructor_can_tell_namesakes_apart_on_every_page(teacher, course, namesakes):
    hour = running_hour(teacher, course, namesakes)
    [table] = playing(hour)
    sheets = [
        teacher.get("intervene_at_table", course.pk, hour.pk, table.pk, kind)
        for kind in ("overrule", "reseat")
    ]
    done = intervene(teacher, table, "overrule", seat_1="won", seat_2="lost")
    pages = [teacher.get(route, course.pk) for route in ("gradebook", "ladder", "course_log")]
    for page in (*sheets, done, *pages, teacher.get("hour", course.pk, hour.pk)):
        assert all(name in page.text for name in BOTH)
    winner = table.placings.first().student
    assert f"table 1: Wei Zhang ({winner.student_id}) won" in pages[-1].text
    for route in ("erase_student", "student_record", "edit_student"):
        assert BOTH[1] in teacher.get(route, course.pk, namesakes[1].pk).text


def test_the_class_is_shown_only_part_of_an_id(teacher, course, namesakes):
    hour = running_hour(teacher, course, namesakes)
    assert set(playing(hour)[0].room.names) == {"Wei Zhang (003…)", "Wei Zhang (005…)"}
    projected = teacher.get("projector", course.pk, hour.pk).text
    assert "Wei Zhang (003…)" in projected
    assert "003451" not in projected


def test_a_seat_has_the_name_on_the_class_list_whatever_the_account_says(teacher, course, students):
    Person.objects.filter(pk=students[0].person_id).update(name="Ben Bell")
    hour = running_hour(teacher, course, students[:2])
    assert sorted(playing(hour)[0].room.names) == ["Ana Abe", "Ben Bell"]
