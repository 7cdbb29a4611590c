"""What SQLite's one lock would hide."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction
from django.utils import timezone

from games.actions import gradebook, hours, students
from games.lib.form_tokens import new_token
from games.models import Attendance, Course, Person

pytestmark = [
    pytest.mark.row_locks,
    pytest.mark.django_db(transaction=True),
]


@pytest.fixture
def hour():
    course = Course.objects.create(name="Logic")
    return course.hours.create(game="validity", date=timezone.localdate())


def excuse_meanwhile(student, hour):
    def excuse():
        try:
            connection.cursor().execute("SET lock_timeout = '5s'")
            instructor = Person.objects.create(name="Ida")
            gradebook.excuse(student, instructor, hour, True, "Ill", new_token())
        finally:
            connection.cursor().execute("RESET lock_timeout")
            connection.close()

    with ThreadPoolExecutor() as threads:
        threads.submit(excuse).result()


def test_an_excuse_does_not_deadlock_with_the_opening_of_its_hour(hour):
    student = students.enrol(hour.course, "Ana", "Ames")
    with transaction.atomic():
        hours.lock_hour(hour.pk)
        excuse_meanwhile(student, hour)
        hours.open_hour(hour)
    assert Attendance.objects.get().excused


def test_an_arrival_does_not_undo_an_excuse_made_at_the_same_moment(hour):
    student = students.enrol(hour.course, "Ana", "Ames")
    Attendance.objects.create(hour=hour, student=student)

    def excuse_before_the_write(execute, statement, *rest):
        if statement.startswith('UPDATE "games_attendance"'):
            excuse_meanwhile(student, hour)
        return execute(statement, *rest)

    with connection.execute_wrapper(excuse_before_the_write):
        hours.arrive(hour, student)
    assert Attendance.objects.values_list("present", "excused").get() == (True, True)
