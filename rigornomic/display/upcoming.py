"""What the rules will do next in a game, whoever it needs."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from rigornomic.actions import offices
from rigornomic.law import clerk, judging
from rigornomic.law.clerk import Automation, Clerk
from rigornomic.models.cases import OPEN, Status
from rigornomic.models.games import Entity, Game
from rigornomic.models.offices import Office
from rigornomic.models.proposals import Proposal
from rigornomic.proposing import ballots

STAGE_ENDINGS: dict[str, str] = {
    Office.Stage.PETITIONS: "Ballots open for {}",
    Office.Stage.BALLOTS: "The election of the {} ends",
    Office.Stage.IMPEACHMENT: "The impeachment vote on the {} ends",
}


@dataclass(frozen=True)
class Upcoming:
    due: datetime
    subject: Entity
    what: str


def upcoming(game: Game) -> list[Upcoming]:
    law = clerk.of(game)
    found = [*_votes(game, law), *_cases(game, law), *_offices(game)]
    return sorted(found, key=lambda each: each.due)


def _votes(game: Game, law: Clerk) -> Iterator[Upcoming]:
    for proposal in game.proposals.filter(status=Proposal.Status.FINALIZED, closed_at=None):
        yield Upcoming(ballots.deadline(proposal, law), proposal, f"Voting ends on {proposal}")


def _cases(game: Game, law: Clerk) -> Iterator[Upcoming]:
    for case in game.cases.filter(status__in=OPEN).select_related("judge", "appellate_judge"):
        if law.runs(Automation.TIME_OUTS) and (due := judging.acceptance_due(case, law)):
            yield Upcoming(due, case, f"Time runs out for {case.sitting_judge} to accept {case}")
        if law.runs(Automation.LAPSE) and (due := judging.lapse_due(case, law)):
            unless = "appealed" if case.status == Status.JUDGED else "decided"
            yield Upcoming(due, case, f"{case} becomes final, unless it is {unless} first")


def _offices(game: Game) -> Iterator[Upcoming]:
    for office in game.offices.exclude(status=Office.Status.FILLED):
        if due := offices.stage_ends(game, office):
            yield Upcoming(due, office, STAGE_ENDINGS[office.stage].format(office))
