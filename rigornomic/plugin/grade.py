"""Rigornomic's part of a course's grade: the weeks in which a student took part."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta
from decimal import Decimal
from itertools import pairwise

from django.db.models import Case, When
from django.utils import timezone

from games.models import Course, Student
from games.play.course_parts import GradePart, Item
from rigornomic.models.citizens import Player
from rigornomic.models.log import Entry

TAKING_PART = (
    *("proposal.voted", "office.ballot", "office.vote", "case.opposed"),
    *("proposal.finalized", "case.decided"),
)
"""Only a player can do these, never a standing order or a rule in their name."""

NONE, ONE = Decimal(0), Decimal(1)


@dataclass
class _Week:
    label: str
    start: datetime
    """Its Monday, or the founding of the course's first game."""
    end: datetime
    people: set[int | None] = field(default_factory=set)
    """Those who took part, in any of the course's games."""
    busy: bool = False


class Weeks(GradePart):
    slug = "rigornomic"
    title = "Rigornomic"
    title_is_a_name = True
    explanation = (
        "One mark for each week, from Monday to Sunday, with a vote, a proposal put to the vote or "
        "a judgement. Doing more earns no more. A week counts once it is over, if at least two of "
        "the game's players, and at least a quarter of them, took part."
    )

    def items(self, course: Course, students: Sequence[Student]) -> Mapping[int, Sequence[Item]]:
        weeks, now = _weeks(course), timezone.now()
        return {each.pk: [_item(week, each, now) for week in weeks] for each in students}


def _item(week: _Week, student: Student, now: datetime) -> Item:
    took_part = student.person_id in week.people
    if now < week.end:
        note = "Took part. The week is not over" if took_part else "The week is not over"
        return Item(week.label, NONE, NONE, note)
    if not week.busy:
        return Item(week.label, NONE, NONE, "Too few played")
    if took_part:
        return Item(week.label, ONE, ONE, "Took part")
    if student.created_at > week.start:
        return Item(week.label, NONE, NONE, "Not yet on the class list")
    return Item(week.label, NONE, ONE, "Did not take part")


def _weeks(course: Course) -> list[_Week]:
    """Those in which anyone took part. Players outlast their citizens and their people, so neither
    a death nor an erasure changes whether a week was busy."""
    games = list(course.rigornomic_games.values_list("founded_at", "last_entry_at"))
    if not games:
        return []
    first = min(founded for founded, _ in games)
    last = max(latest or founded for founded, latest in games)
    weeks = [
        _Week(f"Week of {start.day} {start:%B}", max(start, first), end)
        for start, end in pairwise(_mondays(course, first, last))
    ]
    joined = defaultdict(list)
    for game, at in Player.objects.filter(game__course=course).values_list("game", "accepted_at"):
        joined[game].append(at)
    # SQLite would call back into Python for every row to truncate a time in a zone.
    number = Case(*(When(at__lt=week.end, then=n) for n, week in enumerate(weeks)))
    acts = Entry.objects.filter(
        game__course=course, event__in=TAKING_PART, player__isnull=False, at__lte=last
    )
    rows = acts.annotate(week=number).order_by()
    active = defaultdict(set)
    for n, game, player, person in rows.values_list(
        "week", "game", "player", "player__person"
    ).distinct():
        weeks[n].people.add(person)
        active[n, game].add(player)
    for (n, game), players in active.items():
        so_far = sum(at < weeks[n].end for at in joined[game])
        weeks[n].busy |= len(players) >= 2 and 4 * len(players) >= so_far
    return [week for week in weeks if week.people]


def _mondays(course: Course, first: datetime, last: datetime) -> Iterator[datetime]:
    """The midnights, by the course's clocks, that bound the weeks from one moment to another."""
    day = first.astimezone(course.zone).date()
    midnight = datetime.combine(day - timedelta(day.weekday()), time(), course.zone)
    yield midnight
    while midnight <= last:
        midnight += timedelta(weeks=1)
        yield midnight
