"""What each student of a course has done in one of its games."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Max

from games.models import Course, Student
from rigornomic.models.citizens import Citizen
from rigornomic.models.games import Game

BY_STANDING_ORDER = ("citizen.parented", "draw.made", "case.assigned", "office.filled")
"""These can be done in a citizen's name while their player is away."""


@dataclass(frozen=True)
class Part:
    """One student's part in one game, over all the citizens that they have had."""

    student: Student
    joined: bool
    citizen: Citizen | None
    proposals: int
    votes: int
    cases_filed: int
    cases_judged: int
    offices: list[str]
    comments: int
    last_active: datetime | None


def parts(course: Course, game: Game) -> list[Part]:
    """Of each student still enrolled, in a fixed number of queries."""
    joined = set(game.players.values_list("person", flat=True))
    controlled = game.citizens.filter(player__isnull=False).select_related("player")
    citizens = {c.player.person_id: c for c in controlled.prefetch_related("offices") if c.player}
    done: dict[int, Counter[str]] = defaultdict(Counter)
    times: dict[int, list[datetime]] = defaultdict(list)
    entries = game.entries.filter(player__isnull=False)
    entries = entries.exclude(event__in=BY_STANDING_ORDER).order_by()
    # Distinct targets, so that a changed vote counts once.
    for person, event, count, last in entries.values_list("player__person", "event").annotate(
        Count("target_id", distinct=True), Max("at")
    ):
        done[person][event] = count
        times[person].append(last)
    said = game.comments.order_by().values_list("player__person")
    for person, count, last in said.annotate(Count("pk"), Max("at")):
        done[person]["comment"] = count
        times[person].append(last)

    def part_of(student: Student) -> Part:
        citizen, counts = citizens.get(student.person_id), done[student.person_id]
        return Part(
            student=student,
            joined=student.person_id in joined,
            citizen=citizen,
            proposals=counts["proposal.finalized"],
            votes=counts["proposal.voted"],
            cases_filed=counts["case.filed"],
            cases_judged=counts["case.decided"],
            offices=[str(office) for office in citizen.offices.all()] if citizen else [],
            comments=counts["comment"],
            last_active=max(times[student.person_id], default=None),
        )

    return [part_of(student) for student in course.students.filter(dropped=False)]
