"""A whole class's answers to one problem, for the instructor to mark or to project."""

from collections.abc import Iterable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from games.access import Staff
from games.assignments.actions import hand_marking
from games.assignments.forms.students import QuickMarkForm
from games.assignments.groups import Group, groups_of
from games.assignments.models import Assignment, Attempt, Problem
from games.assignments.views.common import changing, instructor, problem_of, reading
from games.engine.refusals import Malformed, Stale
from games.models import Student
from games.play.marked_kinds import AuthoredKind, GroupedKind
from games.views.common import with_notices
from games.views.courses.common import students_asked_for
from games.views.paging import page_of

GROUPS_A_PAGE = 40
ANSWERS_A_PAGE = 30
PROJECTED = 12


def _class(
    request: HttpRequest, staff: Staff, problem: Problem
) -> tuple[dict[int, Student], dict[str, Any]]:
    kind = problem.plugin
    if not isinstance(kind, GroupedKind | AuthoredKind):
        raise Http404("The referee marks this problem.")
    sections, asked = students_asked_for(request, staff)
    students = {each.pk: each for each in asked.filter(dropped=False)}
    return students, {
        "course": staff.course,
        "staff": staff,
        "assignment": problem.assignment,
        "problem": problem,
        "kind": kind,
        "folder": kind.folder(problem.content),
        "sections": sections,
        "enrolled": len(students),
    }


def _contrast(kind: GroupedKind, problem: Problem, pair: list[Group], brief: bool) -> object:
    named = {f"{kind.noun} {group.number}": group.text for group in pair}
    return kind.contrast(problem.content, named, brief) if len(named) == 2 else None


def _sorted(
    request: HttpRequest, kind: GroupedKind, problem: Problem, groups: list[Group]
) -> dict[str, Any]:
    """With the two groups that the query asks to compare."""
    by_key = {group.key: group for group in groups}
    asked = (request.GET.get(name, "") for name in ("first", "second"))
    pair = [by_key[key] for key in asked if key in by_key]
    return {
        "groups": groups,
        "question": kind.show_question(problem.content),
        "answered": len({pk for group in groups for pk in group.members}),
        "pickers": list(zip(("first", "second"), pair if pair[1:] else groups, strict=False)),
        "compared": _contrast(kind, problem, pair, brief=False),
        "one_twice": len(pair) == 2 and pair[0] is pair[1],
    }


def _group_form(group: Group) -> dict[str, Any]:
    return {
        "name": "key",
        "value": group.key,
        "percent": group.percent,
        "given": group.mark and group.mark.given,
        "comment": group.mark.comment if group.mark else "",
    }


def _attempt_form(attempt: Attempt, accepted: str | None) -> dict[str, Any]:
    return {
        "name": "attempt",
        "value": attempt.pk,
        "percent": attempt.given,
        "given": attempt.given,
        "comment": attempt.comment,
        "accepted": accepted,
    }


@require_safe
@reading
def answers(
    request: HttpRequest, staff: Staff, assignment: Assignment, problem_id: int
) -> HttpResponse:
    problem = problem_of(assignment, problem_id)
    students, context = _class(request, staff, problem)
    if isinstance(kind := context["kind"], AuthoredKind):
        context |= _authored(request, kind, problem, students)
        return render(request, "assignments/authored.html", context)
    groups = groups_of(problem, students)
    page = page_of(request, groups, GROUPS_A_PAGE)
    standard = next((group for group in groups if group.accepted), None)
    context |= _sorted(request, kind, problem, groups) | {
        "page": page,
        "students_url": f"{assignment.get_absolute_url()}students/",
        "waiting": [group.key for group in page if group.percent is None],
        "cards": [
            {
                "group": group,
                "shown": kind.show_claims(problem.content, [group.text]),
                "contrast": _contrast(kind, problem, [group, standard or groups[0]], brief=True),
                "form": _group_form(group),
            }
            for group in page
        ],
    }
    return render(request, "assignments/groups.html", context)


def _authored(
    request: HttpRequest, kind: AuthoredKind, problem: Problem, students: dict[int, Student]
) -> dict[str, Any]:
    """In the order in which they came, so that marking one moves no other."""
    attempts = Attempt.objects.filter(work__problem=problem)
    listed: Iterable[Any] = attempts.values_list("pk", "work__student")
    rows = [(pk, student) for pk, student in listed if student in students]
    page = page_of(request, rows, ANSWERS_A_PAGE)
    authors = dict(page.object_list)
    accepted = kind.accepted(authors)
    return {
        "page": page,
        "answered": len({student for _, student in rows}),
        "cards": [
            {
                "attempt": attempt,
                "student": students[authors[attempt.pk]],
                "shown": kind.show(problem.content, attempt.form, attempt.detail),
                "form": _attempt_form(attempt, accepted.get(attempt.pk)),
            }
            for attempt in attempts.filter(pk__in=authors)
        ],
    }


@require_safe
@reading
def project(
    request: HttpRequest, staff: Staff, assignment: Assignment, problem_id: int
) -> HttpResponse:
    """The template is handed no student and no comment, and marks only when they are asked for."""
    problem = problem_of(assignment, problem_id)
    students, context = _class(request, staff, problem)
    if not isinstance(kind := context["kind"], GroupedKind):
        raise Http404("This problem's answers are not grouped.")
    marks = "marks" in request.GET
    groups = [each for each in groups_of(problem, students) if each.members or marks]
    page = page_of(request, groups, PROJECTED)
    context |= _sorted(request, kind, problem, groups) | {
        "page": page,
        "marks": marks,
        "cards": [
            {
                "number": group.number,
                "size": len(group.members),
                "percent": group.percent if marks else None,
                "shown": kind.show_claims(problem.content, [group.text]),
            }
            for group in page
        ],
    }
    return render(request, "assignments/projected.html", context)


@require_POST
@with_notices
@changing
def mark_answers(request: HttpRequest, assignment: Assignment, problem_id: int) -> HttpResponse:
    """One group, one answer, or the `rest` of a page's groups. The reply is the form again."""
    problem, teacher = problem_of(assignment, problem_id), instructor(request)
    kind, form = problem.plugin, QuickMarkForm(request.POST)
    if not form.is_valid():
        raise Malformed(" ".join(str(errors[0]) for errors in form.errors.values()))
    given, comment = form.cleaned_data["given"], form.cleaned_data["comment"]
    if isinstance(kind, GroupedKind) and (keys := request.POST.getlist("rest")):
        hand_marking.mark_groups(problem, teacher, keys, given, comment, only_unmarked=True)
        return HttpResponse(headers={"HX-Refresh": "true"})
    if isinstance(kind, GroupedKind):
        keys = [request.POST.get("key", "")]
        shown = _group_form(*hand_marking.mark_groups(problem, teacher, keys, given, comment))
    elif isinstance(kind, AuthoredKind):
        attempts = Attempt.objects.filter(work__problem=problem)
        if (attempt := attempts.filter(pk=form.cleaned_data["attempt"]).first()) is None:
            raise Stale(hand_marking.REPLACED)
        hand_marking.review(attempt, teacher, given, comment, form.cleaned_data["accept"])
        shown = _attempt_form(attempt, kind.accepted([attempt.pk]).get(attempt.pk))
    else:
        raise Http404("The referee marks this problem.")
    context = {"course": assignment.course, "assignment": assignment, "problem": problem}
    return render(request, "assignments/quick_mark.html", context | {"form": shown, "saved": True})
