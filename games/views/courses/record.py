"""One student's games and grade: as staff see and adjust them, and as the student does."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from games.access import Staff
from games.actions import gradebook as actions
from games.courses import mistake_report
from games.courses.course_grades import Weights, course_grades
from games.courses.flub_report import flub_report, moments
from games.courses.made_up_games import made_up_games
from games.courses.standings import standings
from games.forms.grades import ExcuseForm, OverrideForm, PartOverrideForm, ReasonForm
from games.lib.form_tokens import new_token
from games.models import Course, Student
from games.views.courses.chart import steps
from games.views.courses.common import for_instructors, for_staff, for_students
from games.views.courses.feedback import just_done, logged
from games.views.courses.gradebook import hollow_draws


def _record(student: Student, with_grade: bool) -> dict[str, Any]:
    course = student.course
    ladder = standings(course)
    standing = ladder[student.pk]
    hours = course.hours.in_bulk()
    tables = mistake_report.reported_tables(course).filter(placings__student=student)
    context: dict[str, Any] = {
        "course": course,
        "student": student,
        "team": standing.team,
        "steps": steps(standing, hours),
        "hollow": hollow_draws(standing),
        "record": mistake_report.proof_records(tables)[student.pk],
    }
    if with_grade:
        weights, made_up = Weights.of(course), made_up_games(course.pk)[student.pk]
        context |= {
            "weights": weights,
            "whole": course_grades(course, [student], weights=weights, ladder=ladder)[student.pk],
            "grade": standing.grade,
            "made_up": [(hour, made_up[pk]) for pk, hour in hours.items() if pk in made_up],
            "shortfalls": [(hours[pk], n) for pk, n in standing.grade.shortfalls.items()],
            "excuses": student.attendances.filter(excused=True).select_related("hour"),
        }
    return context


@require_safe
@for_students
def my_record(request: HttpRequest, student: Student) -> HttpResponse:
    context = _record(student, with_grade=student.course.shows_grades)
    return render(request, "games/courses/my_record.html", context)


def _page(
    request: HttpRequest, student: Student, *, instructs: bool = True, **bound: ReasonForm
) -> HttpResponse:
    """An assistant gets no forms, and no log, whose reasons may be private."""
    context = _record(student, with_grade=True)
    tables = mistake_report.reported_tables(student.course).filter(placings__student=student)
    context |= {
        "flubs": flub_report(tables, Student.objects.filter(pk=student.pk)),
        "moments": moments(tables, student),
    }
    if instructs:
        short_of = {"hour": max(context["grade"].shortfalls, default=None)}
        context |= {
            "override_form": OverrideForm(initial={"letter": student.letter_override}),
            "part_form": PartOverrideForm(context["weights"]),
            "excuse_form": ExcuseForm(student, initial=short_of),
            "override_token": new_token(),
            "part_token": new_token(),
            "excuse_token": new_token(),
            "refused": bool(bound),
            "intervention": just_done(request, student.course),
            "log": student.interventions.select_related("instructor", "hour"),
        }
    return render(request, "games/courses/student_record.html", context | bound)


def _submit(
    request: HttpRequest, student: Student, form: ReasonForm, action: Callable[..., None]
) -> HttpResponse | None:
    """The action takes the form's fields by name."""
    if not form.is_valid():
        return None
    page = reverse("student_record", args=[student.course_id, student.pk])
    return logged(request, form, partial(action, student, **form.cleaned_data), page)


@require_safe
@for_staff
def student_record(request: HttpRequest, staff: Staff, student_id: int) -> HttpResponse:
    student = get_object_or_404(staff.students, pk=student_id)
    return _page(request, student, instructs=staff.instructs)


@require_POST
@for_instructors
def override_grade(request: HttpRequest, course: Course, student_id: int) -> HttpResponse:
    student, form = get_object_or_404(course.students, pk=student_id), OverrideForm(request.POST)
    done = _submit(request, student, form, actions.override)
    return done or _page(request, student, override_form=form)


@require_POST
@for_instructors
def override_part(request: HttpRequest, course: Course, student_id: int) -> HttpResponse:
    student = get_object_or_404(course.students, pk=student_id)
    form = PartOverrideForm(Weights.of(course), request.POST)
    done = _submit(request, student, form, actions.override_part)
    return done or _page(request, student, part_form=form)


@require_POST
@for_instructors
def excuse_student(request: HttpRequest, course: Course, student_id: int) -> HttpResponse:
    student = get_object_or_404(course.students, pk=student_id)
    form = ExcuseForm(student, request.POST)
    done = _submit(request, student, form, actions.excuse)
    return done or _page(request, student, excuse_form=form)
