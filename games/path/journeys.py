"""Where one person is on a track: what comes next, and what is due for a second look."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from games import registry
from games.path.models import Climb, Miss
from games.path.trails import Step, Trail, trail_of
from games.play.levels import Level, Place
from games.play.textbooks import textbook_of

GAP_IN_TASKS = 4
GAP_IN_TIME = timedelta(hours=8)
"""A missed idea is due after either gap."""


def is_due(miss: Miss) -> bool:
    return miss.since >= GAP_IN_TASKS or timezone.now() - miss.missed_at >= GAP_IN_TIME


@dataclass(frozen=True)
class Onward:
    """What "carry on" leads to."""

    title: str
    url: str
    is_second_look: bool = False


@dataclass(frozen=True)
class Journey:
    trail: Trail
    person_id: int | None
    climbs: Mapping[str, Climb]
    """By level, the one that was touched longest ago first."""

    def has_done(self, level: Level) -> bool:
        return level.slug in self.climbs and self.climbs[level.slug].stars > 0

    @property
    def done(self) -> int:
        return sum(map(self.has_done, self.trail.levels.values()))

    @property
    def stars(self) -> int:
        return sum(climb.stars for climb in self.climbs.values())

    @property
    def last_climb(self) -> Climb | None:
        return next(reversed(list(self.climbs.values())), None)

    @property
    def touched_at(self) -> datetime | None:
        return self.last_climb.updated_at if self.last_climb else None

    @cached_property
    def next_level(self) -> Level | None:
        """From wherever they last were, so that someone who has jumped ahead is not sent back."""
        return self.level_from(self.last_climb.level if self.last_climb else "")

    def level_from(self, slug: str) -> Level | None:
        """The first that is not done, from this one on and then from the start."""
        levels = list(self.trail.levels.values())
        place = list(self.trail.levels).index(slug) if slug else 0
        return next((e for e in levels[place:] + levels[:place] if not self.has_done(e)), None)

    def step_at(self, level: Level) -> Step | None:
        """None for a game, and once the run is finished."""
        number = self.climbs[level.slug].task if level.slug in self.climbs else 1
        if number is None or not level.tasks:
            return None
        return self.trail.steps[level.slug, min(number, len(level.tasks))]

    @cached_property
    def misses(self) -> Sequence[Miss]:
        theirs = Miss.objects.filter(person=self.person_id, track=self.trail.track.slug)
        return list(theirs.order_by("missed_at", "pk")) if self.person_id else []

    def may_look_again(self, step: Step) -> bool:
        """Not at a task of a level that is still to do, whose answer it could show for nothing."""
        return step.is_spare or self.has_done(step.level)

    def second_look(self, miss: Miss) -> Step | None:
        """Another task on the idea, from no further on than they have been. Each look moves on to
        the next, so that one answer is not simply remembered."""
        slugs = list(self.trail.levels)
        met = {*slugs[: slugs.index(miss.level) + 1]} if miss.level in slugs else set()
        steps = [
            step
            for key, step in self.trail.steps.items()
            if miss.idea in step.task.ideas
            and key != (miss.level, miss.task)
            and (self.has_done(step.level) or (step.is_spare and key[0] in met))
        ]
        steps.sort(key=lambda s: (s.task.ideas[0] != miss.idea, not s.is_spare))
        return steps[max(0, miss.times - 1) % len(steps)] if steps else None

    @cached_property
    def returns(self) -> list[tuple[Miss, Step]]:
        """The ideas that will come back, each with its task."""
        known = (miss for miss in self.misses if miss.idea in self.trail.ideas)
        return [(miss, step) for miss in known if (step := self.second_look(miss))]

    def onward(self, level: Level | None) -> Onward | None:
        """To this level, by way of what is due. A level that is begun is finished first."""
        if not (level and level.slug in self.climbs):
            for miss, step in self.returns:
                if is_due(miss):
                    return Onward(self.trail.ideas[miss.idea], step.url, is_second_look=True)
        return Onward(level.title, self.trail.url(level)) if level else None


def journeys_of(person_id: int | None, textbook: str) -> dict[str, Journey]:
    """By track."""
    theirs = Climb.objects.filter(person=person_id).order_by("updated_at", "pk")
    climbs = list(theirs) if person_id else []
    trails = {slug: trail_of(track, textbook) for slug, track in registry.tracks.items()}
    return {
        slug: Journey(
            trail,
            person_id,
            {c.level: c for c in climbs if c.track == slug and c.level in trail.levels},
        )
        for slug, trail in trails.items()
    }


def places(request: HttpRequest) -> dict[str, Place]:
    return {
        slug: Place(
            journey.trail.track,
            journey.done,
            len(journey.trail.levels),
            bool(journey.climbs),
            journey.next_level.title if journey.next_level else "",
            reverse("path_next", args=[slug]),
        )
        for slug, journey in journeys_of(request.user.pk, textbook_of(request)).items()
    }
