"""Padding: a paid step that only leads back to something that the proof already had."""

from collections.abc import Sequence
from typing import NamedTuple

from validity.logic.formulas import Formula, Not
from validity.logic.proofs import Line


class Padding(NamedTuple):
    line: int
    repeats: int

    @property
    def reason(self) -> str:
        return (
            f"This line is padding: it only leads back to what line {self.repeats} already says. "
            f"Use line {self.repeats} in its place."
        )


def bare(formula: Formula) -> Formula:
    """Without its outer double negations."""
    while isinstance(formula, Not) and isinstance(formula.body, Not):
        formula = formula.body.body
    return formula


def first_padding(lines: Sequence[Line]) -> Padding | None:
    """In a correct proof. A line on which the last does not depend is never padding."""
    # Each line's ancestors as the bits of a number, since the prover's proofs can be long.
    depends_on: dict[int, int] = {}
    for line in lines:
        depends_on[line.number] = 0
        for cited in line.cited:
            depends_on[line.number] |= depends_on[cited] | 1 << cited
    needed = depends_on[lines[-1].number] | 1 << lines[-1].number
    alike: dict[Formula, list[Line]] = {}
    for line in (line for line in lines if needed >> line.number & 1):
        earlier = alike.setdefault(bare(line.formula), [])
        for other in earlier if line.rule.squares else ():
            if (
                depends_on[line.number] >> other.number & 1
                and other.assumptions <= line.assumptions
            ):
                return Padding(line.number, other.number)
        earlier.append(line)
    return None
