"""An instructor's list of assignments, and each one's own page and settings."""

from django.contrib import messages
from django.db import transaction
from django.db.models import Count, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from games import registry
from games.access import Staff
from games.assignments import files
from games.assignments.actions import granting, setting
from games.assignments.forms.importing import (
    ImportForm,
    ReadyTermForm,
    Unreadable,
    blank,
    read_assignment,
)
from games.assignments.forms.settings import SettingsForm
from games.assignments.marks import waiting_for_marks
from games.assignments.models import Assignment, Attempt
from games.assignments.plugin import AssignmentsPart
from games.assignments.views.common import changing, computer, instructor, model_of, reading
from games.courses.course_grades import Weights
from games.engine.refusals import Malformed, Refusal
from games.engine.wording import counted
from games.lib import form_tokens
from games.lib.browser_drafts import takes_drafts, version_of
from games.models import Course, Hour
from games.views.common import form_page
from games.views.courses.common import for_instructors, for_staff
from games.views.courses.feedback import refusals_on, reporting
from games.views.downloads import download


@require_safe
@for_staff
def index(request: HttpRequest, staff: Staff) -> HttpResponse:
    course = staff.course
    sized = course.assignments.annotate(size=Count("problems"), points=Sum("problems__points"))
    ordered = list(sized.order_by(*Assignment._meta.ordering or ()))
    to_mark = waiting_for_marks(ordered, staff.students.filter(dropped=False))
    context = {
        "course": course,
        "staff": staff,
        "now": timezone.now(),
        "rows": [(each, to_mark[each.pk]) for each in ordered],
        "drafts": [each for each in ordered if each.size and not each.published],
        "weighted": any(part.slug == AssignmentsPart.slug for part in Weights.of(course).parts),
        "missable": course.hours.filter(stage=Hour.Stage.ENDED, graded=True, minimum_games__gt=0),
    }
    return render(request, "assignments/index.html", context)


@require_safe
@reading
def assignment_page(request: HttpRequest, staff: Staff, assignment: Assignment) -> HttpResponse:
    problems = list(assignment.problems.all())
    rows = [(problem, model_of(problem)) for problem in problems]
    context = {
        "course": staff.course,
        "staff": staff,
        "assignment": assignment,
        "now": timezone.now(),
        "problems": problems,
        "rows": rows,
        "folders": {model["folder"] for _, model in rows if model.get("shown")},
        "points": sum(problem.points for problem in problems),
        "kinds": registry.problem_kinds.values(),
    }
    return render(request, "assignments/assignment.html", context)


@form_page
@takes_drafts
@for_instructors
def new_assignment(request: HttpRequest, course: Course) -> HttpResponse:
    assignment = blank(course)
    form = SettingsForm(assignment, request.POST if request.method == "POST" else None)
    if form.is_valid():
        for name, value in form.cleaned_data.items():
            setattr(assignment, name, value)
        with refusals_on(form):
            return redirect(setting.create(course, assignment))
    return render(request, "assignments/settings.html", {"course": course, "form": form})


@form_page
@takes_drafts
@changing
def settings_page(request: HttpRequest, assignment: Assignment) -> HttpResponse:
    form = SettingsForm(assignment, request.POST if request.method == "POST" else None)
    version = version_of(form.initial)
    if form.is_valid() and request.POST.get("version", version) != version:
        form.add_error(
            None, "Someone has just changed these settings. Save again to replace theirs."
        )
    if form.is_valid():
        with refusals_on(form):
            setting.change(assignment, instructor(request), form.cleaned_data)
            assignment.refresh_from_db()
            granting.top_up_papers(assignment)
            messages.success(request, "Saved.")
            return redirect(assignment)
    context = {"course": assignment.course, "assignment": assignment, "form": form}
    return render(request, "assignments/settings.html", context | {"version": version})


@require_POST
@changing
def publish(request: HttpRequest, assignment: Assignment, published: bool) -> HttpResponse:
    done = "Published." if published else "Students no longer see it. Their work is kept."
    with reporting(request, done):
        setting.publish(assignment, instructor(request), published)
    return redirect(assignment)


@require_POST
@for_instructors
def publish_several(request: HttpRequest, course: Course) -> HttpResponse:
    ticked = set(request.POST.getlist("assignment"))
    chosen = [each for each in course.assignments.all() if str(each.pk) in ticked]
    with reporting(request, f"Published {counted(len(chosen), 'assignment')}."):
        if not chosen:
            raise Malformed("Tick at least one assignment.")
        with transaction.atomic():
            for assignment in chosen:
                setting.publish(assignment, instructor(request), True)
    return redirect("assignments:index", course.pk)


@form_page
@changing
def delete_assignment(request: HttpRequest, assignment: Assignment) -> HttpResponse:
    if request.method == "POST":
        with reporting(request, f"“{assignment}” is deleted."):
            setting.delete(assignment, instructor(request))
        return redirect("assignments:index", assignment.course_id)
    attempts = Attempt.objects.filter(work__problem__assignment=assignment)
    context = {"course": assignment.course, "assignment": assignment, "attempts": attempts.count()}
    return render(request, "assignments/delete.html", context)


@require_safe
@changing
def export(request: HttpRequest, assignment: Assignment) -> HttpResponse:
    return download(files.write(assignment), f"{slugify(assignment.title) or 'assignment'}.txt")


@form_page
@takes_drafts
@for_instructors
def import_page(request: HttpRequest, course: Course) -> HttpResponse:
    form = ImportForm(*((request.POST, request.FILES) if request.method == "POST" else ()))
    if form.is_valid():
        text = form.cleaned_data["file"] or form.cleaned_data["text"]
        try:
            unsaved = read_assignment(text, course, computer(request))
            form_tokens.claim()
            return redirect(setting.create(course, *unsaved))
        except Refusal as refusal:
            # With the file's text in the box, it can be mended there.
            form = ImportForm({"text": text})
            for fault in refusal.faults if isinstance(refusal, Unreadable) else [str(refusal)]:
                form.add_error(None, fault)
    return render(request, "assignments/import.html", {"course": course, "form": form})


@form_page
@for_instructors
def ready_term(request: HttpRequest, course: Course) -> HttpResponse:
    form = ReadyTermForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_on(form):
            sets = form.read(course, computer(request))
            form_tokens.claim()
            with transaction.atomic():
                for unsaved in sets:
                    setting.create(course, *unsaved)
            messages.success(request, f"Added {len(sets)} sets. Look them over, then publish them.")
            return redirect("assignments:index", course.pk)
    return render(request, "assignments/ready_term.html", {"course": course, "form": form})
