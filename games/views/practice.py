"""Puzzles and exercises, for one person alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games import access, registry
from games.actions import practice
from games.engine.refusals import Illegal, Refusal
from games.forms import number_in
from games.lib.form_tokens import new_token
from games.models import Progress, Puzzle
from games.play import textbooks
from games.play.puzzles import Drill, TaskKind
from games.views.common import solver, with_notices

RULES_COOKIE = "practice_rules"


@dataclass(frozen=True)
class Shelf:
    """One drill, with a person's progress by puzzle number."""

    drill: Drill
    progress: dict[int, Progress]

    @property
    def solved(self) -> int:
        return sum(each.solved for each in self.progress.values())

    @property
    def next(self) -> int | None:
        """The first that is neither solved nor given up."""
        done = {n for n, each in self.progress.items() if each.stage > Progress.Stage.TRIED}
        return next((number for number in self.drill.numbers if number not in done), None)

    @property
    def levels(self) -> list[tuple[int, list[tuple[int, Progress | None]]]]:
        return [
            (level, [(number, self.progress.get(number)) for number in numbers])
            for level, numbers in groupby(self.drill.numbers, self.drill.level)
        ]


@never_cache
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    book = textbooks.textbook_of(request)
    shelves = {slug: Shelf(drill.in_textbook(book), {}) for slug, drill in registry.drills.items()}
    mine = Progress.objects.filter(person=request.user.pk or 0, puzzle__kind__in=shelves)
    for each in mine.select_related("puzzle").defer("answer", "puzzle__content"):
        shelves[each.puzzle.kind].progress[each.puzzle.number] = each
    context = {"shelves": shelves.values(), "closed": access.why_unaided(request.user)}
    return render(request, "games/practice/index.html", context)


def _drill(request: HttpRequest, kind: str, number: int) -> Drill:
    """An answer names the book and rules of its page, which another tab may since have changed."""
    drill = registry.drills.get(kind)
    if drill is None or number not in drill.numbers:
        raise Http404("There is no such puzzle.")
    book = request.POST.get("textbook", "")
    book = book if book in registry.textbooks else textbooks.textbook_of(request)
    rules = (request.POST or request.GET).get("rules", request.COOKIES.get(RULES_COOKIE, ""))
    return drill.in_textbook(book, rules)


def _puzzle(request: HttpRequest, drill: Drill, number: int) -> Puzzle:
    access.require_aid(request.user)
    kept = Puzzle.objects.filter(kind=drill.slug)
    if puzzle := kept.filter(number=number).first():
        return puzzle
    content = drill.make_unlike(request, number, list(kept.values_list("content", flat=True)))
    return practice.keep_puzzle(drill.slug, number, content)


def _context(drill: Drill, number: int) -> dict[str, Any]:
    following = number + 1 if number < drill.count else None
    return {"drill": drill, "number": number, "level": drill.level(number), "next": following}


@never_cache
@require_safe
def puzzle_page(request: HttpRequest, kind: str, number: int) -> HttpResponse:
    drill = _drill(request, kind, number)
    context = _context(drill, number)
    try:
        puzzle = _puzzle(request, drill, number)
    except Refusal as refusal:
        context["refusal"] = refusal
        return render(request, "games/practice/puzzle.html", context, status=503)
    progress = Progress.objects.filter(person=request.user.pk or 0, puzzle=puzzle).first()
    task = drill.task(puzzle.content, number, _last_answer(progress, drill))
    context |= {"task": task, "progress": progress, "token": new_token()}
    response = render(request, "games/practice/puzzle.html", context)
    if request.GET.get("rules") in drill.rule_sets:
        response.set_cookie(RULES_COOKIE, drill.rules, httponly=True, samesite="Lax")
    return response


def _last_answer(progress: Progress | None, drill: Drill) -> str:
    """One that was written in another book would only be refused."""
    if progress and textbooks.or_default(progress.textbook) == textbooks.or_default(drill.textbook):
        return progress.answer
    return ""


def next_hint(
    request: HttpRequest, kind: TaskKind, content: Any, first: Sequence[str] = ()
) -> HttpResponse:
    """One more than the page has. The kind is asked only once those that come `first` are seen."""
    access.require_aid(request.user, kind.subject(content))
    seen = number_in(request.POST, "hints_seen") if "hints_seen" in request.POST else 0
    asks_kind = kind.gives_hints and seen >= len(first)
    hints = [*first, *(kind.hints(request, content) if asks_kind else ())]
    if not hints:
        raise Illegal("There is no hint for this one.")
    last = seen + 1 >= len(hints) and (asks_kind or not kind.gives_hints)
    return render(request, "games/practice/hints.html", {"hints": hints[: seen + 1], "last": last})


def _outcome(request: HttpRequest, drill: Drill, number: int, **outcome: Any) -> HttpResponse:
    return render(request, "games/practice/outcome.html", _context(drill, number) | outcome)


@require_POST
@with_notices
def answer(request: HttpRequest, kind: str, number: int) -> HttpResponse:
    drill = _drill(request, kind, number)
    puzzle = _puzzle(request, drill, number)
    judgement = drill.judge(puzzle.content, request.POST)
    practice.note_answer(solver(request), puzzle, judgement, drill.textbook)
    return _outcome(request, drill, number, judgement=judgement)


@require_POST
@with_notices
def hint(request: HttpRequest, kind: str, number: int) -> HttpResponse:
    drill = _drill(request, kind, number)
    return next_hint(request, drill, _puzzle(request, drill, number).content)


@require_POST
@with_notices
def give_up(request: HttpRequest, kind: str, number: int) -> HttpResponse:
    drill = _drill(request, kind, number)
    puzzle = _puzzle(request, drill, number)
    access.require_aid(request.user, drill.subject(puzzle.content))
    solution = drill.solution(drill.with_answer(request, puzzle.content))
    practice.note_giving_up(solver(request), puzzle)
    return _outcome(request, drill, number, judgement=solution, given=True)
