"""The daily pages. Looking at one chooses no puzzle: the first tap on Play does."""

from collections.abc import Callable
from datetime import date
from functools import partial, wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from games import access, registry
from games.background import search_pools
from games.daily import actions, choosing, days
from games.daily.models import Entry
from games.daily.results import Offer, Record, Result
from games.engine.refusals import Illegal, Malformed, Refusal
from games.lib.form_tokens import new_token
from games.play import textbooks
from games.play.daily_puzzles import AnsweredDaily, DailyPuzzle, Stroke
from games.play.problem_kinds import STEPS_CHECKED, Desk, Verdict
from games.views.common import form_page, public_link, solver, with_notices

LONGEST_DRAFT = 10_000


def _plugin(slug: str) -> DailyPuzzle:
    if slug not in registry.daily_puzzles:
        raise Http404("This game has no daily puzzle.")
    return registry.daily_puzzles[slug]


def _catch_up(request: HttpRequest) -> None:
    if request.user.pk:
        actions.catch_up(Entry.objects.filter(person=request.user.pk))


def _entry(request: HttpRequest, slug: str) -> Entry | None:
    """For the day in the address, or else today."""
    try:
        day = date.fromisoformat(request.GET["day"]) if "day" in request.GET else days.today()
    except ValueError:
        raise Http404("There is no such day.") from None
    theirs = Entry.objects.filter(person=request.user.pk or 0, game=slug, day=day)
    return theirs.select_related("puzzle", "room").first()


def _context(request: HttpRequest) -> dict[str, Any]:
    closed = access.why_unaided(request.user)
    return {"record": Record(request.user), "closed": closed, "token": new_token()}


@never_cache
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    _catch_up(request)
    return render(request, "daily/index.html", _context(request))


@never_cache
@form_page
def puzzle_page(request: HttpRequest, slug: str) -> HttpResponse:
    """A post begins today's puzzle."""
    plugin, refusal = _plugin(slug), None
    if request.method == "POST":
        try:
            return redirect(_begin(request, plugin))
        except Refusal as error:
            refusal = error
    _catch_up(request)
    entry = _entry(request, slug)
    if entry is None and "day" in request.GET and not refusal:
        return redirect("daily_game", slug)
    if entry is None:
        context = _context(request) | {"offer": Offer(plugin, None), "refusal": refusal}
        return render(request, "daily/start.html", context, status=409 if refusal else 200)
    if entry.finished_at:
        return _result(request, entry)
    access.require_aid(request.user)
    return redirect(entry.room) if entry.room else _desk_page(request, entry)


def _begin(request: HttpRequest, plugin: DailyPuzzle) -> Entry:
    access.require_aid(request.user)
    _catch_up(request)
    day = days.today()
    theirs = Entry.objects.filter(person=request.user.pk or 0, game=plugin.game, day=day)
    if entry := theirs.first():
        return entry
    # First, so that a form which could make no guest starts no search.
    person = solver(request)
    puzzle = choosing.puzzle_for(plugin, day, partial(search_pools.compute_for, request))
    return actions.begin(person, puzzle, textbooks.textbook_of(request))


def _result(request: HttpRequest, entry: Entry) -> HttpResponse:
    context, result, plugin = _context(request), Result(entry), entry.plugin
    record = context["record"]
    streak = days.streak(record.solved, (), entry.day) if entry.solved else 0
    context |= {
        "entry": entry,
        "offer": Offer(plugin, entry),
        "result": result,
        "pasted": result.to_paste(streak, public_link(request, reverse("daily"))),
        "other": next((each for each in record.offers if not each.result), None),
    }
    is_set = entry.puzzle.subject in choosing.set_among([entry.puzzle.subject])
    if isinstance(plugin, AnsweredDaily) and not is_set and not context["closed"]:
        content, book = entry.puzzle.content, entry.textbook
        problem = plugin.problem(content, book)
        context["folder"] = plugin.kind.folder(problem)
        answers = {"Your answer": entry.drafts[book]} if entry.solved else {}
        answers["An answer that makes par"] = plugin.model(content, book)
        context["answers"] = {
            title: plugin.kind.show_model(problem, text) for title, text in answers.items()
        }
    return render(request, "daily/result.html", context)


class _Work:
    """An unfinished entry, in the book of the page that shows it."""

    def __init__(self, request: HttpRequest, entry: Entry) -> None:
        if not isinstance(entry.plugin, AnsweredDaily):
            raise Http404("This puzzle is played at a table.")
        self.entry, self.plugin, self.kind = entry, entry.plugin, entry.plugin.kind
        content = entry.puzzle.content
        # A second device that has chosen no book carries on in the first one's.
        has_chosen = textbooks.COOKIE in request.COOKIES or textbooks.set_by_course(request)
        books = [request.GET.get("textbook"), has_chosen and textbooks.textbook_of(request)]
        self.book = str(next((book for book in books if book in content), entry.textbook))
        self.problem = self.plugin.problem(content, self.book)
        self.par = self.plugin.par(content, self.book)
        self.text = entry.drafts.get(self.book, self.plugin.opening(content, self.book))

    def url(self, route: str) -> str:
        return f"{self.entry.url(route)}&{urlencode({'textbook': self.book})}"

    @property
    def answer(self) -> QueryDict:
        form = QueryDict(mutable=True)
        form.update({self.plugin.field: self.text, STEPS_CHECKED: "on"})
        return form

    @property
    def desk(self) -> Desk:
        key = f"daily-{self.entry.puzzle_id}-{self.book}"
        return Desk(self.answer, self.url("daily_draft"), key, checks_steps=True)

    def review(self, data: QueryDict) -> dict[str, object]:
        """Takes the posted draft, and stores it unless its kind refuses to read it."""
        self.text = data.get(self.plugin.field, "").replace("\0", "")
        if len(self.text) > LONGEST_DRAFT:
            raise Malformed(f"This puzzle's answer may have at most {LONGEST_DRAFT:,} characters.")
        said = dict(self.kind.review(self.problem, self.desk))
        actions.write(self.entry, self.book, self.text)
        return said


def _desk_page(request: HttpRequest, entry: Entry) -> HttpResponse:
    work = _Work(request, entry)
    context = {
        "entry": entry,
        "offer": Offer(work.plugin, entry),
        "par": work.par,
        "folder": work.kind.folder(work.problem),
        "task": work.plugin.task(work.problem, work.desk),
        "act": work.url("daily_answer"),
        "hint_url": work.url("daily_hint"),
        "give_up_url": work.url("daily_give_up"),
    }
    return render(request, "daily/desk.html", context)


def _at_desk(view: Callable[[HttpRequest, _Work], HttpResponse]) -> Callable[..., HttpResponse]:
    @with_notices
    @wraps(view)
    def wrapper(request: HttpRequest, slug: str) -> HttpResponse:
        _plugin(slug)
        access.require_aid(request.user)
        # A draft is saved at every few keys, and it neither helps nor scores.
        if request.path != reverse("daily_draft", args=[slug]):
            _catch_up(request)
        if (entry := _entry(request, slug)) is None:
            raise Illegal(actions.GONE)
        if entry.finished_at and request.htmx:  # type: ignore[attr-defined]
            return HttpResponseClientRedirect(entry.get_absolute_url())
        return view(request, _Work(request, entry))

    return wrapper


@never_cache
@form_page
@_at_desk
def draft(request: HttpRequest, work: _Work) -> HttpResponse:
    if request.method != "POST":
        return JsonResponse({work.plugin.field: work.text})
    return JsonResponse(work.review(request.POST))


@require_POST
@_at_desk
def answer(request: HttpRequest, work: _Work) -> HttpResponse:
    work.review(request.POST)
    marking = work.kind.judge(work.problem, work.answer)
    if marking.verdict is Verdict.RIGHT:
        steps = work.plugin.steps(marking.answer, work.book)
        actions.finish(work.entry, work.book, marking.answer, steps)
        return HttpResponseClientRedirect(work.entry.get_absolute_url())
    entry = actions.penalise(work.entry, Stroke.MISS, marking.answer)
    return render(request, "daily/miss.html", {"entry": entry, "reason": marking.reason})


@require_POST
@_at_desk
def hint(request: HttpRequest, work: _Work) -> HttpResponse:
    work.review(request.POST)
    found = work.kind.hint(work.problem, work.answer, partial(search_pools.compute_for, request))
    entry = actions.penalise(work.entry, Stroke.HINT, found.line or found.words)
    return render(request, "daily/hint.html", {"entry": entry, "hint": found})


@require_POST
@_at_desk
def give_up(request: HttpRequest, work: _Work) -> HttpResponse:
    actions.finish(work.entry, work.book, work.text)
    return HttpResponseClientRedirect(work.entry.get_absolute_url())
