"""Dice as players write them: d20, or 2d6+1."""

import re
import secrets
from dataclasses import dataclass

from games.engine.refusals import Malformed
from rigornomic.text.numbers import plainly_signed

MAX_DICE = 100
MAX_SIDES = 1_000_000


@dataclass(frozen=True)
class Dice:
    count: int
    sides: int
    bonus: int

    @classmethod
    def read(cls, typed: str) -> "Dice":
        found = re.fullmatch(
            r"(?:([0-9]{1,9}) ?)?d ?([0-9]{1,9})(?: ?([+-]) ?([0-9]{1,9}))?",
            " ".join(plainly_signed(typed).lower().split()),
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

    def roll(self) -> tuple[int, str]:
        """The total, and the roll in words."""
        faces = [1 + secrets.randbelow(self.sides) for _ in range(self.count)]
        total, listed = sum(faces) + self.bonus, ", ".join(map(str, faces))
        shown = f" (the dice showed {listed})" if faces[1:] or self.bonus else ""
        return total, f"rolled {self} and got {total}{shown}"
