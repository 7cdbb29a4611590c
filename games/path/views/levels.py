"""A level's screens: its tasks or its game, its end, and a second look at one task."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games import access, registry
from games.engine.refusals import Refusal
from games.lib.form_tokens import new_token
from games.path import actions
from games.path.journeys import Journey, is_due
from games.path.trails import Step
from games.path.views.common import journey_on, level_of, step_of
from games.play.levels import Level
from games.views.common import solver


def _back(request: HttpRequest) -> str:
    """The page that sent them here, such as an assignment's."""
    back = request.GET.get("back", "")
    return back if back.startswith("/") and url_has_allowed_host_and_scheme(back, None) else ""


def level_url(request: HttpRequest, journey: Journey, level: Level) -> str:
    return journey.trail.url(level) + _query(request)


def _query(request: HttpRequest) -> str:
    return f"?{urlencode({'back': back})}" if (back := _back(request)) else ""


def _screen(
    request: HttpRequest, template: str, journey: Journey, level: Level, **more: Any
) -> HttpResponse:
    context = {
        "journey": journey,
        "track": journey.trail.track,
        "level": level,
        "climb": journey.climbs.get(level.slug),
        "back": _back(request),
        "query": _query(request),
        "token": new_token(),
    }
    return render(request, template, context | more)


def _task(request: HttpRequest, journey: Journey, step: Step, **more: Any) -> HttpResponse:
    kind, climb = step.task.kind, journey.climbs.get(step.level.slug)
    tried = climb and climb.task == step.number and climb.textbook == kind.textbook
    task = kind.task(step.task.content, step.serial, climb.answer if climb and tried else "")
    more["hint_url"] = f"{step.url}hint/" if step.task.hints or kind.gives_hints else ""
    more["give_up_url"] = f"{step.url}give-up/{_query(request)}" if kind.shows_answer else ""
    return _screen(request, "path/task.html", journey, step.level, step=step, task=task, **more)


@never_cache
@require_safe
def level_page(request: HttpRequest, track: str, level: str) -> HttpResponse:
    journey = journey_on(request, track)
    found = level_of(journey, level)
    access.require_aid(request.user)
    if step := journey.step_at(found):
        return _task(request, journey, step)
    climb = journey.climbs.get(level)
    if climb and climb.task and climb.room:
        actions.after_game(climb.room)
        journey = journey_on(request, track)
        climb = journey.climbs[level]
    if climb is None or climb.task:
        return _screen(request, "path/game.html", journey, found)
    stage = next(s for s in journey.trail.stages if level in (each.slug for each in s.levels))
    return _screen(
        request,
        "path/end.html",
        journey,
        found,
        onward=journey.onward(journey.level_from(level)),
        stage=stage,
        stage_done=[journey.has_done(each) for each in stage.levels],
        more=registry.drills.get(found.more),
    )


@never_cache
@require_safe
def second_look(request: HttpRequest, track: str, level: str, number: int) -> HttpResponse:
    journey = journey_on(request, track)
    step = step_of(journey, level, number)
    access.require_aid(request.user)
    if not journey.may_look_again(step):
        return redirect(journey.trail.url(step.level))
    theirs = [miss for miss, _ in journey.returns if miss.idea in step.task.ideas]
    ideas = [miss.idea for miss in sorted(theirs, key=is_due, reverse=True)] or step.task.ideas
    about = next((journey.trail.ideas[idea] for idea in ideas), step.level.title)
    return _task(request, journey, step, second_look=about)


@require_POST
def begin(request: HttpRequest, track: str, level: str) -> HttpResponse:
    """Starts a level's game, or another run through its tasks."""
    journey = journey_on(request, track)
    found = level_of(journey, level)
    access.require_aid(request.user)
    try:
        if found.game:
            return redirect(actions.begin_game(solver(request), journey.trail, found))
        if level in journey.climbs:
            actions.begin_again(solver(request), journey.trail, found)
    except Refusal as refusal:
        return render(request, "games/not_now.html", {"refusal": refusal}, status=409)
    return redirect(level_url(request, journey, found))
