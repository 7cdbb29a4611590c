"""A student's assignments, and their desk at each problem."""

from collections.abc import Callable
from functools import wraps
from math import ceil
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from games import access
from games.assignments.actions import marking, papers, working
from games.assignments.marks import Markbook, results_of
from games.assignments.models import Attempt, Work, as_form
from games.assignments.terms import Stage, Terms, set_for, terms_of
from games.assignments.views.common import computer, model_of, problem_of, shown
from games.engine.refusals import Illegal, Refusal
from games.models import Student
from games.play.problem_kinds import AnsweredKind, Desk, PlayedKind, Verdict
from games.play.tracked_kinds import TrackedKind
from games.views.common import arrival, form_page, with_notices
from games.views.courses.common import View, for_students

ATTEMPTS_SHOWN = 10


def _set_for_them(view: View) -> View:
    @for_students
    @wraps(view)
    def wrapper(request: HttpRequest, student: Student, assignment_id: int, **rest: Any) -> Any:
        for assignment in set_for(student):
            if assignment.pk == assignment_id:
                return view(request, terms_of(assignment, student), **rest)
        raise Http404("You have no such assignment.")

    return wrapper


def _at_desk(view: Callable[[HttpRequest, Terms, Work], HttpResponse]) -> View:
    @_set_for_them
    @wraps(view)
    def wrapper(request: HttpRequest, terms: Terms, problem_id: int, part: int) -> HttpResponse:
        problem = problem_of(terms.assignment, problem_id)
        if not 1 <= part <= problem.parts:
            raise Http404("This problem has no such part.")
        if request.method in ("GET", "HEAD") and not terms.shows_problems(arrival(request)):
            return redirect(terms.assignment.student_url)
        return view(request, terms, working.work_of(terms.student, problem, part))

    return wrapper


@require_safe
@for_students
def my_assignments(request: HttpRequest, student: Student) -> HttpResponse:
    results = results_of(student)
    return render(request, "assignments/mine.html", {"course": student.course, "results": results})


def _standing(terms: Terms) -> dict[str, Any]:
    book = Markbook([terms.assignment], [terms.student])
    result = book.result(terms.assignment, terms.student)
    return {
        "course": terms.student.course,
        "assignment": terms.assignment,
        "terms": terms,
        "result": result,
        "rows": [
            (p, cell, p.student_url(book.next_part(p, terms.student))) for p, cell in result.rows
        ],
        "seconds": ceil((terms.paper.ends_at - book.now).total_seconds())
        if terms.paper and terms.is_sitting(book.now)
        else None,
    }


@require_safe
@_set_for_them
def my_assignment(request: HttpRequest, terms: Terms) -> HttpResponse:
    marking.mark_games(work__student=terms.student)
    now = timezone.now()
    context = _standing(terms)
    left = context["result"].left
    context |= {
        "listed": terms.shows_problems(now),
        "answers": terms.shows_answers(now),
        "next": next(((each, url) for each, _, url in context["rows"] if each in left), None),
    }
    return render(request, "assignments/my_assignment.html", context)


@require_POST
@_set_for_them
def sit_paper(request: HttpRequest, terms: Terms, finishing: bool) -> HttpResponse:
    try:
        (papers.finish if finishing else papers.open_paper)(terms, arrival(request))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect(terms.assignment.student_url)


def _desk(terms: Terms, work: Work) -> Desk:
    url = f"{work.problem.student_url(work.part)}draft/"
    key = f"work-{work.problem_id}-{work.part}"
    return Desk(
        as_form(work.draft), url, key, terms.assignment.checks_steps, terms.student.person_id
    )


def _progress(terms: Terms, work: Work) -> dict[str, Any]:
    """Where this problem stands, and what to do after it."""
    context, problem = _standing(terms), work.problem
    rows = context["rows"]
    place = next(place for place, row in enumerate(rows) if row[0].pk == problem.pk)
    here = problem.student_url(work.part)
    left = context["result"].left
    undone = (url for each, _, url in rows[place:] + rows[:place] if each in left)
    return context | {
        "problem": problem,
        "work": work,
        "cell": rows[place][1],
        "here": here,
        "other_parts": [
            (part, problem.student_url(part))
            for part in range(1, problem.parts + 1)
            if part != work.part
        ],
        "left": working.attempts_left(terms, work),
        "next": next((url for url in undone if url != here), None),
    }


@require_safe
@_at_desk
def work_page(request: HttpRequest, terms: Terms, work: Work) -> HttpResponse:
    kind, now = work.problem.plugin, timezone.now()
    is_open = terms.stage(now) is Stage.OPEN and not work.is_their_own
    context: dict[str, Any] = {"is_open": is_open, "answers": terms.shows_answers(now)}
    if isinstance(kind, PlayedKind):
        marking.mark_games(work__student=terms.student)
        context["model"] = context["answers"] and model_of(work.problem)
        context |= {"played": True, "game_terms": kind.terms(work.problem.content)}
    elif isinstance(kind, TrackedKind):
        back = work.problem.student_url() if is_open else ""
        context["panel"] = kind.panel(work.problem.content, terms.student, back)
    elif isinstance(kind, AnsweredKind):
        try:
            if kind.is_drawn and work.drawn is None and is_open:
                theirs = work.problem.works.filter(student=terms.student)
                others = list(filter(None, theirs.values_list("drawn", flat=True)))
                work = working.keep_drawn(work, kind.draw(work.problem.content, request, others))
        except Refusal as refusal:
            context["refusal"] = refusal
        if work.drawn is not None or not kind.is_drawn:
            context["folder"] = kind.folder(work.content)
            context["task"] = kind.task(work.content, _desk(terms, work)) if is_open else None
            if context["answers"]:
                solution = {"shown": kind.solution(work.content), "folder": context["folder"]}
                context["model"] = model_of(work.problem) or (solution["shown"] and solution)
            context["gives_hints"] = kind.gives_hints and terms.assignment.gives_hints
    # A problem's games are listed together, since each may count for any part.
    parts = work.problem.works.filter(student=terms.student) if context.get("played") else [work]
    attempts = [attempt for each in parts for attempt in each.made]
    if isinstance(kind, TrackedKind):
        # Its panel lists the rest.
        stored = Attempt.objects.filter(work__problem=work.problem, work__student=terms.student)
        attempts = list(stored.exclude(given=None, comment="").select_related("work__problem"))
    attempts.sort(key=lambda attempt: -attempt.pk)
    context["attempts"] = [shown(attempt) for attempt in attempts[:ATTEMPTS_SHOWN]]
    context["going"] = any(a.room_id and a.verdict == Verdict.PENDING for a in attempts)
    return render(request, "assignments/work.html", _progress(terms, work) | context)


def _answered(work: Work) -> AnsweredKind:
    kind = work.problem.plugin
    if not isinstance(kind, AnsweredKind) or (kind.is_drawn and work.drawn is None):
        raise Illegal("This problem has nothing to answer yet. Reload the page.")
    return kind


@form_page
@with_notices
@_at_desk
def draft(request: HttpRequest, terms: Terms, work: Work) -> HttpResponse:
    kind = _answered(work)
    if request.method != "POST":
        return JsonResponse({name: work.draft.get(name, [""])[-1] for name in kind.draft_fields})
    work = working.save_draft(terms, work, request.POST, arrival(request))
    return JsonResponse(dict(kind.review(work.content, _desk(terms, work))))


def _outcome(request: HttpRequest, terms: Terms, attempt: Attempt) -> HttpResponse:
    context = _progress(terms, attempt.work) | shown(attempt)
    return render(request, "assignments/outcome.html", context)


@require_POST
@with_notices
@_at_desk
def hand_in(request: HttpRequest, terms: Terms, work: Work) -> HttpResponse:
    _answered(work)
    attempt = working.hand_in(terms, work, request.POST, arrival(request))
    return _outcome(request, terms, attempt)


@require_safe
@_set_for_them
def verdict(request: HttpRequest, terms: Terms, attempt_id: int) -> HttpResponse:
    """For a page that is waiting for a search."""
    theirs = Attempt.objects.filter(work__student=terms.student)
    attempt = get_object_or_404(theirs, work__problem__assignment=terms.assignment, pk=attempt_id)
    return _outcome(request, terms, attempt)


@require_POST
@with_notices
@_at_desk
def hint(request: HttpRequest, terms: Terms, work: Work) -> HttpResponse:
    working.require_open(terms, arrival(request))
    if not terms.assignment.gives_hints:
        raise PermissionDenied("Hints are closed for this assignment.")
    access.require_aid(request.user)
    working.fields_of(request.POST)
    answer = working.as_answer(terms.assignment, request.POST)
    found = _answered(work).hint(work.content, answer, computer(request))
    work = working.note_hint(terms, work, found)
    return render(request, "assignments/hint.html", _progress(terms, work) | {"hint": found})


@require_POST
@_at_desk
def play_game(request: HttpRequest, terms: Terms, work: Work) -> HttpResponse:
    if not isinstance(work.problem.plugin, PlayedKind):
        raise Http404("This problem is not a game.")
    try:
        return redirect(working.begin_game(terms, work, arrival(request)))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(work.problem.student_url(work.part))
