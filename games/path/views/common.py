"""What the path's views begin with."""

from django.http import Http404, HttpRequest

from games import registry
from games.path.journeys import Journey, journeys_of
from games.path.trails import Step
from games.play.levels import Level
from games.play.textbooks import textbook_of


def journey_on(request: HttpRequest, track: str) -> Journey:
    """An answer names the book of its page, which another tab may since have changed."""
    if track not in registry.tracks:
        raise Http404("The path has no such track.")
    book = request.POST.get("textbook", "")
    book = book if book in registry.textbooks else textbook_of(request)
    return journeys_of(request.user.pk, book)[track]


def level_of(journey: Journey, slug: str) -> Level:
    if slug not in journey.trail.levels:
        raise Http404("The path has no such level.")
    return journey.trail.levels[slug]


def step_of(journey: Journey, slug: str, number: int) -> Step:
    if (slug, number) not in journey.trail.steps:
        raise Http404("The path has no such task.")
    return journey.trail.steps[slug, number]
