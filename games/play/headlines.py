"""The one line that ends a game, as it is said to one reader."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from games.engine.table import Outcome
from games.engine.wording import in_series

_YOURS = {
    Outcome.WON: "You win",
    Outcome.LOST: "You lose",
    Outcome.DRAWN: "You draw",
    Outcome.MIDDLE: "You neither win nor lose",
}
_THEIRS = {Outcome.WON: "win", Outcome.DRAWN: "draw", Outcome.LOST: "lose"}


@dataclass(frozen=True)
class Headline:
    title: str
    why: str
    outcome: Outcome | None = None
    """The reader's own."""


@dataclass(frozen=True)
class Reader:
    """Calls one seat "you", and the others by name."""

    seat: int | None
    names: Mapping[int, str]

    def who(self, *seats: int) -> str:
        ordered = sorted(seats, key=lambda seat: (seat != self.seat, seat))
        return in_series("you" if seat == self.seat else self.names[seat] for seat in ordered)

    def whose(self, seat: int) -> str:
        return "your" if seat == self.seat else f"{self.names[seat]}'s"

    def did(self, seat: int, deed: str) -> str:
        """`deed` is in the past tense, as it would follow a name."""
        agreeing = re.sub(r"^was\b", "were", deed) if seat == self.seat else deed
        return f"{self.who(seat)} {agreeing}"

    def headline(self, outcomes: Mapping[int, Outcome], why: str) -> Headline:
        """`why` lacks its full stop. A name at its start keeps the case that it was given in."""
        why = re.sub(r"^y(?=our?\b)", "Y", why) + "."
        own = outcomes.get(self.seat) if self.seat else None
        return Headline(_YOURS[own] if own else self._title(outcomes), why, own)

    def _title(self, outcomes: Mapping[int, Outcome]) -> str:
        if set(outcomes.values()) == {Outcome.DRAWN}:
            return "A draw"
        if set(outcomes.values()) == {Outcome.LOST}:
            return "Nobody wins"
        for outcome, verb in _THEIRS.items():
            if seats := having(outcome, outcomes):
                return f"{self.who(*seats)} {verb}{'s' * (len(seats) == 1)}"
        return "No result"


def having(outcome: Outcome, outcomes: Mapping[int, Outcome]) -> list[int]:
    return [seat for seat in outcomes if outcomes[seat] is outcome]
