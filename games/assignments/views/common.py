"""What the views of an assignment begin with."""

from functools import partial, wraps
from typing import Any

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from games.access import Staff
from games.assignments.models import Assignment, Attempt, Problem
from games.background import search_pools
from games.db import compiled_queries
from games.models import Course, Person
from games.play.marked_kinds import AuthoredKind, GroupedKind, claims_in
from games.play.problem_kinds import AnsweredKind, Compute
from games.views.courses.common import View, for_instructors, for_staff


def changing(view: View) -> View:
    """For instructors. The view gets the assignment in place of the two ids."""

    @for_instructors
    @wraps(view)
    def wrapper(request: HttpRequest, course: Course, assignment_id: int, **rest: Any) -> Any:
        return view(request, get_object_or_404(course.assignments, pk=assignment_id), **rest)

    return wrapper


def reading(view: View) -> View:
    """For assistants too. The view gets the `Staff` and the assignment."""

    @for_staff
    @wraps(view)
    def wrapper(request: HttpRequest, staff: Staff, assignment_id: int, **rest: Any) -> Any:
        assignment = get_object_or_404(staff.course.assignments, pk=assignment_id)
        return view(request, staff, assignment, **rest)

    return wrapper


def computer(request: HttpRequest) -> Compute:
    return partial(search_pools.compute_for, request)


_problem = compiled_queries.by_id(
    lambda assignment_id, pk: Problem.objects.filter(assignment=assignment_id, pk=pk)
)


def problem_of(assignment: Assignment, problem_id: int) -> Problem:
    problem = _problem.first(assignment.pk, problem_id)
    if problem is None:
        raise Http404("This assignment has no such problem.")
    problem.assignment = assignment
    return problem


def shown(attempt: Attempt) -> dict[str, Any]:
    """What `assignments/attempt.html` is drawn from."""
    kind, content = attempt.work.problem.plugin, attempt.work.content
    context: dict[str, Any] = {"attempt": attempt}
    # One that is unmarked may have been judged under other content.
    if isinstance(kind, AnsweredKind) and not attempt.unmarked:
        context["folder"] = kind.folder(content)
        if isinstance(kind, GroupedKind):
            context["claims"] = _claims(kind, attempt)
        else:
            context["shown"] = kind.show(content, attempt.form, attempt.detail)
    if isinstance(kind, AuthoredKind):
        context["accepted"] = kind.accepted([attempt.pk]).get(attempt.pk)
    return context


def model_of(problem: Problem) -> dict[str, Any]:
    """What `assignments/model.html` is drawn from. Empty if it has no model answer."""
    kind = problem.plugin
    if not (problem.model and isinstance(kind, AnsweredKind)):
        return {"text": problem.model} if problem.model else {}
    drawn = kind.show_model(problem.content, problem.model)
    return {"text": problem.model, "shown": drawn, "folder": kind.folder(problem.content)}


def _claims(kind: GroupedKind, attempt: Attempt) -> list[dict[str, Any]]:
    problem, claims = attempt.work.problem, claims_in(attempt.detail)
    marks = list(problem.group_marks.filter(key__in=[claim.key for claim in claims]))
    worth = kind.worth(problem.content, {m.key: m.given for m in marks if m.given is not None})
    comments = {mark.key: mark.comment for mark in marks}
    return [
        {
            "shown": kind.show_claims(problem.content, [text]),
            "percent": worth.get(key),
            "comment": comments.get(key),
        }
        for key, text in claims
    ]


def instructor(request: HttpRequest) -> Person:
    """In a view that only instructors reach."""
    assert isinstance(request.user, Person)
    return request.user
