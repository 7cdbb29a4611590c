"""What the rest of Moothall is told about a person's part in Rigornomic."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Count, Max
from django.urls import reverse

from games.models import Course, Person, Student
from games.registry import Engagement
from rigornomic.actions import game_transaction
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


def participation(course: Course, game: Game) -> list[Part]:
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


def engagements(person: Person) -> list[Engagement]:
    found = []
    for player in person.rigornomic_players.select_related("game").order_by("-game__last_entry_at"):
        game = game_transaction.catch_up(player.game)
        citizen = game.citizens.filter(player=player).first()
        needs = game_transaction.needs(game, [citizen]) if citizen else []
        standing = "You have no citizen now"
        if citizen:
            standing = f"You are {citizen}" + ("" if citizen.alive else ", and dormant")
        found.append(
            Engagement(
                title="Rigornomic",
                name=game.name,
                url=game.get_absolute_url(),
                standing=standing,
                waiting=tuple(need.what for need in needs),
                due=needs[0].due if needs else None,
            )
        )
    in_class = Game.objects.filter(course__students__person=person, course__students__dropped=False)
    for game in in_class.exclude(players__person=person):
        standing = "Your course's game. You have not joined"
        url = reverse("rigornomic:join", args=[game.code])
        found.append(Engagement("Rigornomic", game.name, url, standing, waiting=(), due=None))
    return found


def personal_data(person: Person) -> list[dict[str, Any]]:
    """What they did and wrote in each game, and how they asked to be told of it."""
    return [
        {
            "game": player.game.name,
            "accepted_rules_at": player.accepted_at,
            "citizen": player.game.citizens.filter(player=player)
            .values("name", "participation")
            .first(),
            "actions": list(player.entries.values("number", "at", "event", "producer", "effect")),
            "proposals": list(
                player.game.proposals.filter(
                    pk__in=player.entries.filter(event="proposal.created").values("target_id")
                ).values("number", "title", "reasoning")
            ),
            "cases": list(
                player.game.cases.filter(
                    pk__in=player.entries.filter(event="case.filed").values("target_id")
                ).values("number", "claim", "reasoning")
            ),
            "comments": list(player.comments.values("at", "author", "text")),
            "notices": list(player.notices.values("at", "text")),
            "preferences": person.rigornomic_preferences.filter(game=player.game)
            .values("address", "mailing", "chosen_zone", "browser_zone", "seen_at")
            .first(),
        }
        for player in person.rigornomic_players.select_related("game").order_by("pk")
    ]
