"""Writing one problem, with the student's view beside it."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from games import registry
from games.assignments.actions import marking, setting, tracking, working
from games.assignments.forms.problems import ProblemForm
from games.assignments.models import Assignment, Attempt, Problem
from games.assignments.views.common import changing, computer, instructor, model_of, problem_of
from games.engine.refusals import Malformed
from games.lib import form_tokens
from games.lib.browser_drafts import takes_drafts, version_of
from games.play.problem_kinds import AnsweredKind, Desk, PlayedKind, ProblemKind, Setting, Verdict
from games.play.tracked_kinds import TrackedKind
from games.views.common import form_page, with_notices
from games.views.courses.feedback import refusals_on, reporting

_TRIAL = "a problem that an instructor is trying"


def _kind(slug: str) -> ProblemKind:
    if slug not in registry.problem_kinds:
        raise Http404("There is no such kind of problem.")
    return registry.problem_kinds[slug]


def _form(
    request: HttpRequest, assignment: Assignment, kind: ProblemKind, old: Problem | None = None
) -> ProblemForm:
    setting = Setting(assignment.course, assignment.textbook, computer(request))
    return ProblemForm(kind, setting, request.POST if request.method == "POST" else None, old)


def _page(
    request: HttpRequest, assignment: Assignment, form: ProblemForm, **context: Any
) -> HttpResponse:
    context |= {"course": assignment.course, "assignment": assignment, "form": form}
    return render(request, "assignments/problem.html", context)


@form_page
@takes_drafts
@changing
def new_problem(request: HttpRequest, assignment: Assignment, kind: str) -> HttpResponse:
    form = _form(request, assignment, _kind(kind))
    if form.is_valid():
        form_tokens.claim()
        with refusals_on(form):
            setting.add_problem(assignment, instructor(request), form.problem)
            messages.success(request, f"Added problem {form.problem.position}. {form.problem.note}")
            return redirect(assignment)
    return _page(request, assignment, form)


@form_page
@takes_drafts
@changing
def edit_problem(request: HttpRequest, assignment: Assignment, problem_id: int) -> HttpResponse:
    """A change to a problem that has attempts is saved only once its effects have been shown."""
    problem = problem_of(assignment, problem_id)
    form = _form(request, assignment, problem.plugin, problem)
    version = version_of((problem.text, sorted(problem.options.items()), problem.points))
    context: dict[str, Any] = {"problem": problem, "version": version}
    if form.is_valid() and request.POST.get("version", version) != version:
        form.add_error(None, "Someone has just changed this problem. Save again to replace theirs.")
    if not form.is_valid():
        return _page(request, assignment, form, **context)
    effects = _effects(problem, form.problem)
    if effects and request.POST.get("foreseen") != effects["fingerprint"]:
        return _page(request, assignment, form, effects=effects, **context)
    form_tokens.claim()
    with refusals_on(form):
        keep_marks = "keep_marks" in request.POST
        setting.edit_problem(problem, instructor(request), form.problem, keep_marks)
        messages.success(request, f"Saved problem {problem.position}. {form.problem.note}")
        return redirect(assignment)
    return _page(request, assignment, form, **context)


def _effects(old: Problem, new: Problem) -> dict[str, Any] | None:
    if isinstance(old.plugin, TrackedKind):
        tracking.collect(old.assignment)
    attempts = Attempt.objects.filter(work__problem=old)
    changed = new.content != old.content
    if not (changed or new.points != old.points) or not (count := attempts.count()):
        return None
    again = marking.affected_by_edits(old).count() if changed else 0
    return {
        "fingerprint": version_of((new.content, f"{new.points:.2f}")),
        "attempts": count,
        "students": attempts.values("work__student").distinct().count(),
        "changed": changed,
        "tracked": isinstance(old.plugin, TrackedKind),
        "again": again,
        "forecast": dict(marking.forecast(old, new.content)) if again else {},
        "new": new,
    }


@require_POST
@changing
def move_problem(request: HttpRequest, assignment: Assignment, problem_id: int) -> HttpResponse:
    with reporting(request, "Moved."):
        setting.move_up(problem_of(assignment, problem_id))
    return redirect(assignment)


@form_page
@changing
def delete_problem(request: HttpRequest, assignment: Assignment, problem_id: int) -> HttpResponse:
    problem = problem_of(assignment, problem_id)
    if request.method == "POST":
        with reporting(request, "The problem is deleted."):
            setting.delete_problem(problem, instructor(request))
        return redirect(assignment)
    context = {"course": assignment.course, "assignment": assignment, "problem": problem}
    attempts = Attempt.objects.filter(work__problem=problem).count()
    return render(request, "assignments/delete.html", context | {"attempts": attempts})


def _trial_url(route: str, assignment: Assignment, kind: ProblemKind, content: Any) -> str:
    """Nothing is stored for a preview, so its address carries the problem."""
    signed = signing.dumps([kind.slug, content], salt=_TRIAL, compress=True)
    path = reverse(route, args=[assignment.course_id, assignment.pk])
    return f"{path}?{urlencode({'problem': signed})}"


@require_POST
@changing
def preview(request: HttpRequest, assignment: Assignment, kind: str) -> HttpResponse:
    form = _form(request, assignment, plugin := _kind(kind))
    context: dict[str, Any] = {"form": form, "empty": not request.POST.get("text", "").strip()}
    if form.is_valid():
        context["model"] = model_of(form.problem)
    if form.is_valid() and isinstance(plugin, PlayedKind | TrackedKind):
        context["game_terms"] = plugin.terms(form.problem.content)
    if form.is_valid() and isinstance(plugin, AnsweredKind):
        with refusals_on(form):
            content = form.problem.content
            content = plugin.draw(content, request) if plugin.is_drawn else content
            url = _trial_url("assignments:try_draft", assignment, plugin, content)
            desk = Desk(QueryDict(), url, "", assignment.checks_steps, instructor(request).pk)
            context |= {
                "folder": plugin.folder(content),
                "task": plugin.task(content, desk),
                "act": _trial_url("assignments:try_answer", assignment, plugin, content),
            }
    return render(request, "assignments/preview.html", context)


def _on_trial(request: HttpRequest) -> tuple[AnsweredKind, Any]:
    try:
        slug, content = signing.loads(request.GET.get("problem", ""), salt=_TRIAL)
    except signing.BadSignature:
        raise Malformed("This preview is out of date. Reload the page.") from None
    working.fields_of(request.POST)
    kind = registry.problem_kinds[slug]
    assert isinstance(kind, AnsweredKind)
    return kind, content


@require_POST
@with_notices
@changing
def try_draft(request: HttpRequest, assignment: Assignment) -> HttpResponse:
    kind, content = _on_trial(request)
    desk = Desk(request.POST, request.get_full_path(), "", assignment.checks_steps)
    return JsonResponse(dict(kind.review(content, desk)))


@require_POST
@with_notices
@changing
def try_answer(request: HttpRequest, assignment: Assignment) -> HttpResponse:
    kind, content = _on_trial(request)
    answer = working.as_answer(assignment, request.POST)
    answer = working.enclosed(kind, answer, instructor(request).pk)
    marked = kind.judge(content, answer)
    if marked.verdict is Verdict.PENDING:
        marked = kind.search(content, answer, computer(request))
    context = {
        "attempt": Attempt(**marking.columns(marked)),
        "shown": kind.show(content, answer, marked.detail),
        "folder": kind.folder(content),
    }
    return render(request, "assignments/attempt.html", context)
