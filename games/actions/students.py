"""Putting students on a course's list."""

from typing import Any

from django.db import transaction

from games.engine.rosters.corrections import exchanges
from games.engine.rosters.entries import Entry
from games.models import Course, Person, Student
from games.models.people import NAME_LENGTH

# In `list_cells`, this marks what class lists gave for a field. The other cells are Canvas's.
_LISTED = "listed_"


def entry_of(student: Student) -> Entry:
    cells = student.list_cells.items()
    return Entry(
        student.first_name,
        student.last_name,
        student.student_id,
        student.username,
        student.email,
        canvas={key: cell for key, cell in cells if not key.startswith(_LISTED)},
        listed={key.removeprefix(_LISTED): cell for key, cell in cells if key.startswith(_LISTED)},
    )


def fields_of(entry: Entry) -> dict[str, object]:
    listed = {_LISTED + key: cell for key, cell in entry.listed.items()}
    return {
        "first_name": entry.first_name,
        "last_name": entry.last_name,
        "student_id": entry.student_id,
        "username": entry.username,
        "email": entry.email,
        "list_cells": {**entry.canvas, **listed},
    }


def store_exchanges(course: Course) -> None:
    """Students whose IDs have been swapped swap the rest of their rows. Hold the course's lock."""
    students = list(course.students.all())
    for at, entry in exchanges(list(map(entry_of, students))).items():
        Student.objects.filter(pk=students[at].pk).update(**fields_of(entry))


@transaction.atomic
def enrol(course: Course, first_name: str, last_name: str, **fields: Any) -> Student:
    """A new student, with the person as whom their code signs in."""
    student = Student(course=course, first_name=first_name, last_name=last_name, **fields)
    student.person = Person.objects.create(name=student.name[:NAME_LENGTH])
    student.save()
    return student
