"""How results move a player between the three teams of Appendix III's ladder."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from games.engine.table import Outcome

BOTTOM, MIDDLE, TOP = TEAMS = (1, 2, 3)


class Uncounted(StrEnum):
    """Why a game does not count toward the grade, in words for its player."""

    PRACTICE = "Practice hour"
    VOIDED = "Voided"
    NO_RESULT = "Stopped with no result"
    HOLLOW = "Hollow draw"
    UNDECIDED = "Run-off with no winner and loser"


@dataclass(frozen=True, slots=True)
class Sitting:
    """What the ladder needs to know of a table, apart from each player's outcome."""

    graded: bool = True
    voided: bool = False
    hollow: bool = False
    runoff: bool = False
    decisive: bool = False


class TeamChange(NamedTuple):
    """What one game did to one player. A team of None means that the run-off is undecided."""

    before: int | None
    after: int | None
    uncounted: Uncounted | None


# A large class takes 12,000 steps, of a dozen kinds.
_step = cache(TeamChange)


@dataclass(frozen=True)
class Climb:
    team: int | None
    steps: list[TeamChange]


def is_decisive(outcomes: Collection[Outcome | None]) -> bool:
    """Whether a game ends its group's run-off."""
    return Outcome.WON in outcomes and Outcome.LOST in outcomes


@cache
def moved(team: int, outcome: Outcome) -> int:
    if outcome is Outcome.WON:
        return min(team + 1, TOP)
    if outcome is Outcome.LOST:
        return max(team - 1, BOTTOM)
    return team


def climb(
    games: Iterable[tuple[Sitting, Outcome | None]], *, in_runoff: bool, team: int | None = None
) -> Climb:
    """Follow one player's games in order, with a step for each.

    `in_runoff` says that the player may still finish a run-off. Without it, one who has not
    finished is in team 2. A run-off counts once toward the grade, however many games it takes.
    """
    steps: list[TeamChange] = []
    undecided: int | None = None

    def cut_short() -> int:
        if undecided is not None:
            steps[undecided] = TeamChange(None, MIDDLE, None)
            steps[undecided + 1 :] = [
                TeamChange(MIDDLE, MIDDLE, step.uncounted) for step in steps[undecided + 1 :]
            ]
        return MIDDLE

    for sitting, outcome in games:
        if team is None and sitting.graded and not (sitting.runoff or sitting.voided):
            team = cut_short()
        before, uncounted = team, None
        if sitting.voided:
            uncounted = Uncounted.VOIDED
        elif not sitting.graded:
            uncounted = Uncounted.PRACTICE
        elif outcome is None:
            uncounted = Uncounted.NO_RESULT
        elif sitting.hollow and outcome is Outcome.DRAWN:
            uncounted = Uncounted.HOLLOW
        elif team is None and not sitting.decisive:
            uncounted, undecided = Uncounted.UNDECIDED, len(steps)
        else:
            team = moved(team or MIDDLE, outcome)
        steps.append(_step(before, team, uncounted))
    if team is None and not in_runoff:
        team = cut_short()
    return Climb(team, steps)


Step = TeamChange  # Its name in 0.1.0.
