"""Extensions and make-up work."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from games import registry
from games.assignments.actions import granting
from games.assignments.forms.importing import blank
from games.assignments.forms.problems import ProblemForm, field_name
from games.assignments.forms.students import ExtensionForm, MakeUpForm
from games.assignments.models import Assignment
from games.assignments.terms import Terms
from games.assignments.views.common import changing, computer, instructor
from games.courses.standings import standings
from games.engine.refusals import Illegal
from games.lib import form_tokens
from games.models import Course, Hour, Student
from games.play.problem_kinds import Setting
from games.views.common import form_page
from games.views.courses.common import for_instructors
from games.views.courses.feedback import refusals_on, reporting


@form_page
@changing
def extensions(request: HttpRequest, assignment: Assignment) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = ExtensionForm(assignment, data, initial={"who": request.GET.get("for")})
    if form.is_valid():
        who, reason = form.cleaned_data["who"], form.cleaned_data["reason"]
        with refusals_on(form):
            granting.extend(assignment, instructor(request), who, form.granted, reason)
            messages.success(request, f"{who} has an extension.")
            return redirect("assignments:extensions", assignment.course_id, assignment.pk)
    granted = assignment.extensions.select_related("student", "section").order_by("pk")
    context = {
        "course": assignment.course,
        "assignment": assignment,
        "form": form,
        "granted": [(each, granting.in_words(each)) for each in granted],
        "answers_out": Terms(assignment, Student()).shows_answers(timezone.now()),
    }
    return render(request, "assignments/extensions.html", context)


@require_POST
@changing
def withdraw(request: HttpRequest, assignment: Assignment, extension_id: int) -> HttpResponse:
    extension = get_object_or_404(assignment.extensions, pk=extension_id)
    with reporting(request, "Withdrawn. Work that was handed in under it still counts."):
        granting.withdraw(extension, instructor(request))
    return redirect("assignments:extensions", assignment.course_id, assignment.pk)


@form_page
@for_instructors
def make_up(request: HttpRequest, course: Course, hour_id: int) -> HttpResponse:
    hour = get_object_or_404(course.hours, pk=hour_id, stage=Hour.Stage.ENDED)
    short = {
        pk: lacking
        for pk, standing in standings(course).items()
        if not standing.student.dropped and (lacking := standing.grade.shortfalls.get(hour.pk))
    }
    form = MakeUpForm(hour, short, request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_on(form):
            return redirect(_set_games(request, hour, form, short))
    context = {"course": course, "hour": hour, "form": form, "short": short}
    return render(request, "assignments/make_up.html", context)


def _set_games(
    request: HttpRequest, hour: Hour, form: MakeUpForm, short: dict[int, int]
) -> Assignment:
    chosen, assignment = form.cleaned_data["students"], blank(hour.course)
    written = {
        "text": registry.plugin_of(hour).title,
        field_name("Against"): form.cleaned_data["strength"],
        field_name("Count"): str(max(short[pk] for pk in chosen)),
    }
    setting = Setting(hour.course, assignment.textbook, computer(request))
    games = ProblemForm(registry.problem_kinds["play"], setting, written)
    if not games.is_valid():
        raise Illegal(str(games.flaw))
    form_tokens.claim()
    due_at = form.cleaned_data["due_at"]
    return granting.set_make_up(
        hour, instructor(request), assignment, games.problem, chosen, due_at
    )
