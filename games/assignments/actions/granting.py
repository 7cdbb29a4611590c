"""What an instructor gives particular students: extensions and make-up work."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

from django.utils import timezone
from django.utils.formats import date_format

from games.actions.courses import editing
from games.assignments.actions import papers, setting, tracking
from games.assignments.models import Assignment, Extension, Problem
from games.assignments.terms import Terms
from games.engine.wording import counted, in_series
from games.models import Hour, Person, Section, Student


def in_words(extension: Extension) -> str:
    due, zone = extension.due_at, extension.assignment.course.zone
    minutes, attempts = extension.more_minutes, extension.more_attempts
    granted = (
        due and f"due {date_format(timezone.localtime(due, zone), 'D j M, H:i')}",
        minutes and counted(minutes, "more minute"),
        attempts and counted(attempts, "more attempt"),
        extension.excused and "excused",
    )
    return in_series(filter(None, granted))


def _whose(extension: Extension) -> str:
    return "a student" if extension.student_id else f"the section {extension.section or '(gone)'}"


def extend(
    assignment: Assignment,
    instructor: Person,
    who: Student | Section,
    granted: Mapping[str, Any],
    reason: str,
) -> None:
    """It replaces any that they had."""
    whose: dict[str, Any] = {"student" if isinstance(who, Student) else "section": who}
    extension = Extension(assignment=assignment, **whose, **granted)
    summary = f"Gave {_whose(extension)} an extension: {in_words(extension)}."
    with (
        editing(assignment.course),
        setting.logged(assignment, instructor, summary, reason, extension.student),
    ):
        if replaced := assignment.extensions.filter(**whose).first():
            _take_back(replaced)
        extension.save()
        if extension.section:
            extension.members.set(extension.section.students.all())
        top_up_papers(assignment)


def top_up_papers(assignment: Assignment) -> None:
    sitting = assignment.papers.filter(ends_at__gt=timezone.now()).select_related("student")
    for paper in sitting.order_by("student"):
        papers.top_up(Terms(assignment, paper.student))


def withdraw(extension: Extension, instructor: Person) -> None:
    assignment, summary = extension.assignment, f"Withdrew the extension of {_whose(extension)}."
    with (
        editing(assignment.course),
        setting.logged(assignment, instructor, summary, student=extension.student),
    ):
        _take_back(extension)


def _take_back(extension: Extension) -> None:
    tracking.collect(extension.assignment, extension.student)
    extension.delete()


def set_make_up(
    hour: Hour,
    instructor: Person,
    assignment: Assignment,
    problem: Problem,
    student_ids: Iterable[int],
    due_at: datetime | None,
) -> Assignment:
    assignment.title = f"Make up {hour}"[:100]
    assignment.instructions = "Each game that counts here stands for one that you missed."
    assignment.makes_up, assignment.due_at, assignment.published = hour, due_at, True
    with editing(hour.course):
        setting.create(hour.course, assignment, [problem])
        with setting.logged(assignment, instructor, "Set games that stand for the minimum."):
            assignment.students.set(student_ids)
    return assignment
