"""What the views of a course begin with."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.views.decorators.cache import never_cache

from games import access, registry
from games.models import Course, Student
from games.play.course_parts import WayIn
from games.views.courses.section_filter import NO_SECTION, SectionFilter, section_filter

View = Callable[..., HttpResponse]


def for_instructors(view: View) -> View:
    """The view gets the course in place of its id, and shows times in the course's zone."""

    @never_cache
    @wraps(view)
    def wrapper(request: HttpRequest, course_id: int, **arguments: Any) -> HttpResponse:
        course = get_object_or_404(Course, pk=course_id)
        access.require_instructor(request.user, course)
        with timezone.override(course.zone):
            return view(request, course, **arguments)

    return wrapper


def for_staff(view: View) -> View:
    """For assistants too. The view gets an `access.Staff`, and must keep to its sections."""

    @never_cache
    @wraps(view)
    def wrapper(request: HttpRequest, course_id: int, **arguments: Any) -> HttpResponse:
        staff = access.require_staff(request.user, get_object_or_404(Course, pk=course_id))
        with timezone.override(staff.course.zone):
            return view(request, staff, **arguments)

    return wrapper


def students_asked_for(
    request: HttpRequest, staff: access.Staff
) -> tuple[SectionFilter, QuerySet[Student]]:
    """The visitor's own students, dropped or not, in whichever section the query names."""
    sections = section_filter(request, staff.course, staff)
    if not sections.asked:
        return sections, staff.students
    section_id = None if sections.asked == NO_SECTION else int(sections.asked)
    return sections, staff.students.filter(section=section_id)


def for_students(view: View) -> View:
    """The view gets the visitor's own `Student` in place of the course's id."""

    @never_cache
    @wraps(view)
    def wrapper(request: HttpRequest, course_id: int, **arguments: Any) -> HttpResponse:
        student = access.require_student(request.user, course_id)
        with timezone.override(student.course.zone):
            return view(request, student, **arguments)

    return wrapper


def way_into(course: Course) -> WayIn | None:
    return next(filter(None, (way(course) for way in registry.ways_in)), None)
