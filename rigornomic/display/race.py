"""How to score and who leads, for `rigornomic/home/race.html`, read from the rules that run."""

from dataclasses import dataclass

from rigornomic.law import running_effects, scores
from rigornomic.models.citizens import Citizen
from rigornomic.models.games import Game
from rigornomic.models.rules import Rule
from rigornomic.models.trackers import Tracker
from rigornomic.ruleset.effects import Award, Occasion, Win

LEADERS = 3
OCCASIONS = {
    Occasion.ACCEPTED: "Your proposal passes",
    Occasion.VOTE: "You vote on a proposal",
    Occasion.JUDGED: "You judge a case",
    Occasion.PERIOD: "Every {}",
    Occasion.REJECTED: "Your proposal fails",
}


@dataclass(frozen=True)
class Way:
    amount: str
    occasion: str
    rule: Rule

    @property
    def is_loss(self) -> bool:
        return not self.amount.startswith("+")


@dataclass(frozen=True)
class Race:
    tracker: Tracker
    goal: int | None
    ways: list[Way]
    rows: list[scores.Standing]
    """The leaders, and the reader."""


def race(game: Game, reader: Citizen | None) -> Race | None:
    """In the tracker that a rule races for, or else one that a rule awards, or else the first."""
    wins, awards = running_effects.live(game, Win), running_effects.live(game, Award)
    run = (each.tracker for each in (*wins, *awards))
    kept = (each for each in game.trackers.filter(retired=False) if each.has_standings)
    if (tracker := next(run, None) or next(kept, None)) is None:
        return None
    standings = scores.ranked(scores.values_of(tracker))
    return Race(
        tracker,
        next((each.effect.value for each in wins if isinstance(each.effect, Win)), None),
        [
            _way(each.effect, each.rule)
            for occasion in OCCASIONS
            for each in awards
            if isinstance(each.effect, Award)
            and (each.effect.occasion, each.tracker) == (occasion, tracker)
        ],
        [row for at, row in enumerate(standings) if at < LEADERS or row.citizen == reader],
    )


def _way(award: Award, rule: Rule) -> Way:
    size = award.amount.removeprefix("-")
    period = "day" if award.days == 1 else f"{award.days} days"
    sign = "+" if size == award.amount else "\N{MINUS SIGN}"
    return Way(sign + size, OCCASIONS[award.occasion].format(period), rule)
