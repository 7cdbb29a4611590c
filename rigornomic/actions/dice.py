"""Chance for the players' own rules. Every roll is logged, so none can be quietly tried again."""

import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from games.engine.normalising import normalised
from games.engine.refusals import Malformed
from rigornomic.actions.acts import Act
from rigornomic.law import entities
from rigornomic.models.log import ActionClass, Entry

MAX_DICE = 100
MAX_SIDES = 1_000_000
MAX_OPTIONS = 100


@dataclass(frozen=True)
class Dice:
    count: int
    sides: int
    bonus: int

    @classmethod
    def read(cls, typed: str) -> "Dice":
        text = re.sub("[\u2010-\u2014\u2212]", "-", normalised("NFKC", typed))
        found = re.fullmatch(
            r"(?:([0-9]{1,9}) ?)?d ?([0-9]{1,9})(?: ?([+-]) ?([0-9]{1,9}))?",
            " ".join(text.lower().split()),
        )
        if not found:
            raise Malformed("Write dice like d20 or 2d6+1: two dice of six sides, plus one.")
        count, sides, sign, bonus = found.groups("")
        dice = cls(int(count or 1), int(sides), int(sign + bonus or 0))
        if not (1 <= dice.count <= MAX_DICE and 2 <= dice.sides <= MAX_SIDES):
            raise Malformed(f"Roll 1 to {MAX_DICE} dice, each with 2 to {MAX_SIDES:,} sides.")
        return dice

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}" + (f"{self.bonus:+}" if self.bonus else "")


def roll(act: Act, typed: str, *, purpose: str, rule_id: int) -> Entry:
    dice = Dice.read(typed)
    faces = [1 + secrets.randbelow(dice.sides) for _ in range(dice.count)]
    shown = f" (the dice showed {', '.join(map(str, faces))})" if faces[1:] or dice.bonus else ""
    outcome = f"rolled {dice} and got {sum(faces) + dice.bonus}{shown}"
    return _log(act, outcome, purpose, rule_id)


def pick(act: Act, options: Sequence[str], *, purpose: str, rule_id: int) -> Entry:
    """An option that is listed twice is twice as likely."""
    if not 2 <= len(options) <= MAX_OPTIONS:
        raise Malformed(f"List 2 to {MAX_OPTIONS} things to pick from, one on each line.")
    listed = ", ".join(f"“{option}”" for option in options)
    return _log(act, f"drew “{secrets.choice(options)}” at random from {listed}", purpose, rule_id)


def _log(act: Act, outcome: str, purpose: str, rule_id: int) -> Entry:
    citizen = act.living_citizen()
    return act.log(
        ActionClass.PROCEDURAL,
        "dice.rolled",
        citizen,
        f"{citizen} {outcome}, for: {purpose}",
        rule=entities.cited_rule(act.game, rule_id),
        by=citizen,
    )
