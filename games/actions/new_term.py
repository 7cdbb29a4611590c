"""Copying a course to a new term: all that was planned, and nothing that students did."""

from copy import deepcopy
from datetime import date, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Min, Model
from django.utils import timezone

from games import registry
from games.actions import courses
from games.engine.refusals import Illegal
from games.models import Course, Hour
from games.play.course_parts import NewTerm

# Every other field of a course is an option, or part of its scale.
_OF_ONE_TERM = {"id", "name", "code", "archived", "created_at", "list_layout"}
_PLAN = ("title", "minutes", "game", "options", "graded", "minimum_games", "seating", "computer")


def first_day_of(course: Course) -> date:
    """The day of its first hour, or else the day on which it was made."""
    first: date | None = course.hours.aggregate(first=Min("date"))["first"]
    return first or timezone.localdate(course.created_at, course.zone)


def shift_to(course: Course, first_day: date) -> timedelta:
    """The whole weeks that bring its first day into the week that starts on `first_day`."""
    gap = first_day - first_day_of(course)
    return gap + timedelta(days=-gap.days % 7)


@transaction.atomic
def copy_course(old: Course, name: str, first_day: date) -> Course:
    """All its instructors teach the copy, so its hours can still deal their private matches."""
    old = courses.lock(old)
    kept = {field.name for field in Course._meta.fields} - _OF_ONE_TERM
    new = Course.objects.create(name=name, **_values(old, *kept))
    new.instructors.set(old.instructors.all())
    sections = {
        each.pk: new.sections.create(**_values(each, "name", "listed_as"))
        for each in old.sections.all()
    }
    shift = shift_to(old, first_day)
    try:
        hours = {
            each.pk: Hour.objects.create(
                course=new,
                section=sections.get(each.section_id or 0),
                date=each.date + shift,
                **_values(each, *_PLAN),
            )
            for each in old.hours.all()
        }
        for copy in registry.course_copiers:
            copy(NewTerm(old, new, shift, sections, hours))
    except OverflowError:
        raise Illegal("A date in this course is too far off to move. Correct it first.") from None
    return new


def _values(row: Model, *names: str) -> dict[str, Any]:
    return {name: deepcopy(getattr(row, name)) for name in names}
