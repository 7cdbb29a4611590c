"""The map of a track, and the way on from it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import access
from games.path.journeys import Journey, is_due, journeys_of
from games.path.models import Climb
from games.path.views.common import journey_on
from games.play.levels import Level
from games.play.textbooks import textbook_of

BENDS = (20, 40, 60, 80, 60, 40)
"""Where each stone lies, in hundredths of the map's width. The style sheet knows these four."""


@dataclass(frozen=True)
class Stone:
    level: Level
    url: str
    number: int
    state: str
    climb: Climb | None
    across: int
    next_across: int


def _stages(journey: Journey) -> Iterator[dict[str, Any]]:
    number = 0
    for stage in journey.trail.stages:
        stones = []
        for level in stage.levels:
            state = "next" if level is journey.next_level else "later"
            stones.append(
                Stone(
                    level,
                    journey.trail.url(level),
                    number + 1,
                    "done" if journey.has_done(level) else state,
                    journey.climbs.get(level.slug),
                    BENDS[number % len(BENDS)],
                    BENDS[(number + 1) % len(BENDS)],
                )
            )
            number += 1
        done = sum(stone.state == "done" for stone in stones)
        yield {"title": stage.title, "stones": stones, "done": done}


@never_cache
@require_safe
def track_map(request: HttpRequest, track: str = "") -> HttpResponse:
    """With no track, the one that they were last on."""
    journeys = journeys_of(request.user.pk, textbook_of(request))
    begun = [(each.touched_at, slug) for slug, each in journeys.items() if each.touched_at]
    track = track or (max(begun)[1] if begun else next(iter(journeys), ""))
    if track not in journeys:
        raise Http404("The path has no such track.")
    journey = journeys[track]
    context = {
        "journeys": journeys.values(),
        "journey": journey,
        "track": journey.trail.track,
        "stages": list(_stages(journey)),
        "onward": journey.onward(journey.next_level),
        "returns": [
            (journey.trail.ideas[miss.idea], step.url if is_due(miss) else "")
            for miss, step in journey.returns
        ],
        "closed": access.why_unaided(request.user),
    }
    return render(request, "path/map.html", context)


@never_cache
@require_safe
def carry_on(request: HttpRequest, track: str) -> HttpResponse:
    journey = journey_on(request, track)
    onward = journey.onward(journey.next_level)
    return redirect(onward.url) if onward else redirect("path_track", track)
