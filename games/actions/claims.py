"""A student's line on the class list: who holds it, and what an instructor changes by hand."""

from collections.abc import Mapping

from django.db import transaction
from django.utils import timezone

from games.actions import grades, hours, students
from games.actions.courses import editing
from games.actions.locks import announce
from games.actions.people import RETRY_WINDOW, note_revocation
from games.engine.refusals import Illegal
from games.live import pushes
from games.models import Course, Hour, Person, Presence, Student
from games.models.courses import new_personal_code
from games.models.people import NAME_LENGTH


def claim_by_code(student: Student) -> None:
    unclaimed = Student.objects.filter(pk=student.pk, code=student.code, claimed_at=None)
    unclaimed.update(claimed_at=timezone.now())


@transaction.atomic
def claim_by_name(student: Student, token: str) -> None:
    """The first to ask gets the name. Their form may come twice before any cookie goes back."""
    now = timezone.now()
    line = Student.objects.filter(pk=student.pk, dropped=False)
    receipt = f"{student.pk}:{token}"
    if line.filter(claimed_at=None).update(claimed_at=now, claimed_by_name=True):
        Person.objects.filter(pk=student.person_id).update(first_token=receipt)
    elif not line.filter(person__first_token=receipt, claimed_at__gt=now - RETRY_WINDOW).exists():
        raise Illegal("This name has been claimed. If it is yours, tell your instructor.")


def reset(student: Student, instructor: Person, token: str) -> None:
    """Take a name back from whoever holds it. Its games stay."""
    summary, reason = "Reset a student's sign-in", "The old code must stop working."
    with (
        editing(student.course) as course,
        grades.intervening(course, instructor, "reset", summary, reason, token, student=student),
    ):
        Student.objects.filter(pk=student.pk).update(
            code=new_personal_code(), claimed_at=None, claimed_by_name=False
        )
        person = student.person
        person.name, person.email = student.name[:NAME_LENGTH], ""
        person.username = person.first_token = None
        # Each session holds a digest of the password, so this signs out every device.
        person.set_unusable_password()
        person.save()
        sockets = Presence.objects.filter(person=person, room__isnull=False)
        for room_id in sorted(set(sockets.values_list("room_id", flat=True))):
            announce(room_id)
        sockets.delete()
        pushes.signal(pushes.student_group(student.pk))


def add(course: Course, fields: Mapping[str, str]) -> Student:
    with editing(course):
        _require_distinct(Student(course=course, **fields))
        return students.enrol(course, **fields)


def edit(student: Student, fields: Mapping[str, str]) -> None:
    with editing(student.course):
        _require_distinct(Student(pk=student.pk, course=student.course, **fields))
        Student.objects.filter(pk=student.pk).update(**fields)
        students.store_exchanges(student.course)
        old_name = student.name[:NAME_LENGTH]
        student.refresh_from_db()
        unrenamed = Person.objects.filter(pk=student.person_id, name=old_name)
        unrenamed.update(name=student.name[:NAME_LENGTH])


def _require_distinct(student: Student) -> None:
    ids = {"student_id": "student ID", "username": "username", "email": "e-mail address"}
    given = {field: value.casefold() for field in ids if (value := getattr(student, field))}
    for other in student.course.students.exclude(pk=student.pk or 0):
        who = f"{other.name} (dropped)" if other.dropped else other.name
        for field, value in given.items():
            if getattr(other, field).casefold() == value:
                raise Illegal(
                    f"{who} already has this {ids[field]}. If that is wrong, change theirs first."
                )
        if not given and other.name.casefold() == student.name.casefold():
            raise Illegal(f"{who} is already on the list. Give a namesake a student ID.")


@transaction.atomic
def set_dropped(student: Student, dropped: bool) -> None:
    # An hour's lock comes before its course's.
    unended = student.course.hours.exclude(stage=Hour.Stage.ENDED)
    for hour in unended.filter(attendances__student=student) if dropped else ():
        hours.depart(hour, student)
        require_unseated(student)
    with editing(student.course):
        Student.objects.filter(pk=student.pk).update(dropped=dropped)
        note_revocation(student.person_id)
        pushes.signal(pushes.student_group(student.pk))


def require_unseated(student: Student) -> None:
    if student.placings.filter(live=True).exists():
        raise Illegal(f"{student.name} is at a table. Let the game finish, or void it, first.")


def set_time(student: Student, percent: int, instructor: Person, reason: str, token: str) -> None:
    """It holds from the student's next table."""
    summary = f"Set a student's time on the clock to {percent}%"
    with (
        editing(student.course) as course,
        grades.intervening(
            course, instructor, "extra_time", summary, reason, token, student=student
        ),
    ):
        Student.objects.filter(pk=student.pk).update(time_percent=percent)
