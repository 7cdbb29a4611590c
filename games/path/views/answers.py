"""What a task's page posts: an answer, or a request for a hint or for the solution."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from games import access
from games.engine.refusals import Illegal, Stale
from games.path import actions
from games.path.journeys import Journey
from games.path.trails import Step
from games.path.views.common import journey_on, step_of
from games.path.views.levels import level_url
from games.play.puzzles import Judgement
from games.views.common import arrival, solver, with_notices
from games.views.practice import next_hint


def _is_second_look(request: HttpRequest) -> bool:
    return bool(request.POST.get("second_look"))


def _at_task(
    view: Callable[[HttpRequest, Journey, Step], HttpResponse],
) -> Callable[..., HttpResponse]:
    @require_POST
    @with_notices
    @wraps(view)
    def wrapper(request: HttpRequest, track: str, level: str, number: int) -> HttpResponse:
        journey = journey_on(request, track)
        step = step_of(journey, level, number)
        access.require_aid(request.user)
        if _is_second_look(request):
            reached = journey.may_look_again(step)
        else:
            at = journey.step_at(step.level)
            reached = not step.is_spare and (at is None or number <= at.number)
        if not reached:
            raise Stale("You are at an earlier task of this level. Reload the page.")
        return view(request, journey, step)

    return wrapper


def _turn(request: HttpRequest, step: Step) -> actions.Turn:
    return actions.Turn(solver(request), step, arrival(request), _is_second_look(request))


def _outcome(
    request: HttpRequest, journey: Journey, step: Step, judgement: Judgement, given: bool = False
) -> HttpResponse:
    onward = level_url(request, journey, step.level)
    if _is_second_look(request):
        onward = reverse("path_next", args=[step.track])
    context = {"step": step, "judgement": judgement, "given": given, "onward": onward}
    return render(request, "path/outcome.html", context)


@_at_task
def answer(request: HttpRequest, journey: Journey, step: Step) -> HttpResponse:
    judgement = step.task.kind.judge(step.task.content, request.POST)
    actions.note_answer(_turn(request, step), judgement)
    return _outcome(request, journey, step, judgement)


@_at_task
def hint(request: HttpRequest, journey: Journey, step: Step) -> HttpResponse:
    response = next_hint(request, step.task.kind, step.task.content, step.task.hints)
    actions.note_hint(_turn(request, step))
    return response


@_at_task
def give_up(request: HttpRequest, journey: Journey, step: Step) -> HttpResponse:
    kind, content = step.task.kind, step.task.content
    if not kind.shows_answer:
        raise Illegal("Take a hint, or try each answer: every one says why.")
    access.require_aid(request.user, kind.subject(content))
    solution = kind.solution(kind.with_answer(request, content))
    actions.note_giving_up(_turn(request, step))
    return _outcome(request, journey, step, solution, given=True)
