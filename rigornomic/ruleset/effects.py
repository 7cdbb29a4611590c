"""The awards, wins and resets that a rule can declare, and the sentence that states each.

They cannot loop: nothing that one does is an occasion for an award, and a reset only leads away
from a win. Each raises ValueError for what the clerk could not follow.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any, ClassVar

from games.engine.refusals import Malformed
from rigornomic.ruleset.dice import Dice
from rigornomic.text.name_keys import key_of
from rigornomic.text.numbers import plainly_signed

MAX_EFFECTS = 12
"""In one rule."""
MAX_NAME = 40
MAX_VALUE = 999_999_999
MAX_DAYS = 365


class Occasion(StrEnum):
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    VOTE = "vote"
    JUDGED = "judged"
    PERIOD = "period"


@dataclass(frozen=True)
class Award:
    kind: ClassVar[str] = "award"

    occasion: Occasion
    tracker: str
    amount: str
    """A whole number or dice. A minus sign in front makes it a loss."""
    days: int = 0
    """The length of a period."""
    alone: bool = False
    """It shuts out weaker rules' awards for the same occasion and tracker."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "occasion", Occasion(self.occasion))
        object.__setattr__(self, "tracker", read_name(self.tracker))
        object.__setattr__(self, "amount", read_amount(str(self.amount)))
        if self.occasion != Occasion.PERIOD:
            object.__setattr__(self, "days", 0)
        elif not 1 <= self.days <= MAX_DAYS:
            raise ValueError(f"A period lasts from 1 to {MAX_DAYS} days.")

    @property
    def subject(self) -> str:
        return f"{self.occasion} {self.days} {key_of(self.tracker)}"

    @property
    def sentence(self) -> str:
        period = "complete day" if self.days == 1 else f"{self.days} complete days"
        who = {
            Occasion.ACCEPTED: "When a proposal is Accepted, its creator",
            Occasion.REJECTED: "When a proposal is Rejected, its creator",
            Occasion.VOTE: "When a citizen first votes on a proposal, that citizen",
            Occasion.JUDGED: "When a judge decides a CFJ, that judge",
            Occasion.PERIOD: f"After every {period}, each living citizen",
        }[self.occasion]
        verb, size = "loses" if self.amount[0] == "-" else "gains", self.amount.removeprefix("-")
        size = (
            so_many(size, self.tracker) if size.isdigit() else f"a roll of {size} in {self.tracker}"
        )
        alone = ", in place of any other rule's award of that kind" if self.alone else ""
        return f"{who} {verb} {size}{alone}."

    def draw(self) -> tuple[int, str]:
        """The change to make this time, and its roll in words if it has one."""
        size = self.amount.removeprefix("-")
        total, roll = (int(size), "") if size.isdigit() else Dice.read(size).roll()
        return -total if self.amount[0] == "-" else total, roll


@dataclass(frozen=True)
class Win:
    kind: ClassVar[str] = "win"

    tracker: str
    value: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "tracker", read_name(self.tracker))
        if not 1 <= self.value <= MAX_VALUE:
            raise ValueError(f"The value that wins must be from 1 to {MAX_VALUE:,}.")

    @property
    def subject(self) -> str:
        return f"win {key_of(self.tracker)}"

    @property
    def sentence(self) -> str:
        return f"The first citizen to reach {so_many(self.value, self.tracker)} wins the cycle."


@dataclass(frozen=True)
class Reset:
    kind: ClassVar[str] = "reset"

    tracker: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "tracker", read_name(self.tracker))

    @property
    def subject(self) -> str:
        return f"reset {key_of(self.tracker)}"

    @property
    def sentence(self) -> str:
        return f"When a cycle ends, the tracker {self.tracker} goes back to its starting value."


Effect = Award | Win | Reset
"""A rule has one effect at most with each `subject`."""


def so_many(number: object, tracker: object) -> str:
    """Most trackers have plural names, and only that of points is sure to have a singular."""
    if str(number) != "1":
        return f"{number} {tracker}"
    name = str(tracker)
    return f"1 {name[:-1]}" if name.casefold().split()[-1:] == ["points"] else f"1 in {name}"


def to_json(effect: Effect) -> dict[str, Any]:
    fields = asdict(effect).items()
    plain = {name: str(value) if isinstance(value, str) else value for name, value in fields}
    return {"kind": effect.kind, **plain}


def from_json(stored: Mapping[str, Any]) -> Effect:
    kinds: dict[str, type[Effect]] = {Award.kind: Award, Win.kind: Win, Reset.kind: Reset}
    return kinds[stored["kind"]](**{name: stored[name] for name in stored if name != "kind"})


def check_together(effects: Iterable[Effect]) -> None:
    seen: dict[str, Effect] = {}
    for effect in effects:
        if other := seen.get(effect.subject):
            raise ValueError(
                f"“{other.sentence}” and “{effect.sentence}” settle the same thing. Keep one."
            )
        seen[effect.subject] = effect
    if len(seen) > MAX_EFFECTS:
        raise ValueError(f"A rule can have {MAX_EFFECTS} awards, wins and resets at most.")


def read_name(typed: str) -> str:
    name = " ".join(typed.split())
    if not key_of(name) or len(name) > MAX_NAME or "\0" in name:
        raise ValueError(f"Name a tracker, such as Points, in 1 to {MAX_NAME} characters.")
    return name


def read_amount(typed: str) -> str:
    text = plainly_signed(typed).lower()
    sign, size = "-" * text.startswith("-"), text[text.startswith(("+", "-")) :].strip()
    if "d" in size:
        try:
            return f"{sign}{Dice.read(size)}"
        except Malformed as error:
            raise ValueError(str(error)) from None
    if not re.fullmatch("[0-9]{1,9}|[0-9]{1,3}(,[0-9]{3}){1,2}", size):
        raise ValueError("Write a whole number of up to 9 digits, like 10 or -5, or dice like 2d6.")
    if not (number := int(size.replace(",", ""))):
        raise ValueError("An award of 0 would change nothing.")
    return f"{sign}{number}"
