"""A Fitch proof as Lemmon's lines, for the kernel to check and for a mat to pay for.

Lemmon has no ⊥. A line that is ⊥ becomes whichever contradiction gave it, and is turned into
another, by RAA and DN, only where the next step needs that one.
"""

from collections.abc import Iterable

from validity.logic import forms
from validity.logic.fitch.forms import reversed_identity
from validity.logic.fitch.proofs import FitchLine
from validity.logic.fitch.rules import STANDS_FOR, FitchRule
from validity.logic.formulas import (
    FALSUM,
    IDENTITY,
    Atom,
    Binary,
    Connective,
    Formula,
    Not,
    names,
)
from validity.logic.kernel import rests_on
from validity.logic.proofs import Line
from validity.logic.rules import Rule

_R = FitchRule


class Translation:
    def __init__(self, proof: Iterable[FitchLine]) -> None:
        """Each line is right, and has its citations in its rule's order."""
        self.lines: list[Line] = []
        self.origins: dict[int, int] = {}
        """For each of `lines`, the number of the Fitch line that it is a step of."""
        self._made: dict[int, Line] = {}
        self._said: dict[int, Formula] = {}
        for line in proof:
            self._origin, self._said[line.number] = line.number, line.formula
            self.last = self._made[line.number] = self._step(line)
        self.last = self._exact(self._origin)

    def _add(self, formula: Formula, rule: Rule, *cited: Line) -> Line:
        number, numbers = len(self.lines) + 1, tuple(each.number for each in cited)
        assumptions = rests_on(Line(number, frozenset(), formula, rule), cited)
        self.lines.append(Line(number, assumptions, formula, rule, numbers))
        self.origins[number] = self._origin
        return self.lines[-1]

    def _anything(self, formula: Formula, contradiction: Line) -> Line:
        if isinstance(formula, Not):
            return self._add(formula, Rule.RAA, self._add(formula.body, Rule.A), contradiction)
        return self._add(formula, Rule.DN, self._anything(Not(Not(formula)), contradiction))

    def _as(self, formula: Formula, line: Line) -> Line:
        return line if line.formula == formula else self._anything(formula, line)

    def _exact(self, number: int) -> Line:
        return self._as(self._said[number], self._made[number])

    def _step(self, line: FitchLine) -> Line:
        new, made = line.formula, self._made
        assumed = [made[first] for first, _ in line.spans]
        reached = [made[last] for _, last in line.spans]
        match line.rule:
            case _R.REITERATION:
                return made[line.lines[0]]
            case _R.EXPLOSION:
                contradiction = made[line.lines[0]]
                return contradiction if new == FALSUM else self._anything(new, contradiction)
            case _R.NOT_I:
                return self._add(new, Rule.RAA, assumed[0], reached[0])
            case _R.INDIRECT:
                denied = self._add(Not(Not(new)), Rule.RAA, assumed[0], reached[0])
                return self._add(new, Rule.DN, denied)
            case _R.OR_E:
                return self._cases(self._exact(line.lines[0]), assumed, reached)
            case _R.MIDDLE:
                either = Binary(Connective.OR, assumed[0].formula, assumed[1].formula)
                return self._cases(self._add(either, Rule.TI), assumed, reached)
            case _R.SOME_E:
                some, result = self._exact(line.lines[0]), reached[0]
                if names(result.formula) & (names(assumed[0].formula) - names(some.formula)):
                    result = self._as(new, result)
                return self._add(result.formula, Rule.EE, some, assumed[0], result)
        return self._from_formulas(line.rule, new, list(map(self._exact, line.cited)))

    def _cases(self, either: Line, assumed: list[Line], reached: list[Line]) -> Line:
        first, second = reached[0], self._as(reached[0].formula, reached[1])
        return self._add(first.formula, Rule.OR_E, either, assumed[0], first, assumed[1], second)

    def _from_formulas(self, rule: FitchRule, new: Formula, cited: list[Line]) -> Line:
        said = [each.formula for each in cited]
        match rule:
            case _R.NOT_E:
                clash = Binary(Connective.AND, said[1], said[0])
                return self._add(clash, Rule.AND_I, cited[1], cited[0])
            case _R.IFF_I:
                there = self._add(Binary(Connective.IF, *said[:2]), Rule.CP, *cited[:2])
                back = self._add(Binary(Connective.IF, *said[2:]), Rule.CP, *cited[2:])
                both = self._add(_spelt_out(new), Rule.AND_I, there, back)
                return self._add(new, Rule.DF, both)
            case _R.IFF_E:
                both = self._add(_spelt_out(said[0]), Rule.DF, cited[0])
                one_way = self._add(Binary(Connective.IF, said[1], new), Rule.AND_E, both)
                return self._add(new, Rule.MPP, one_way, cited[1])
            case _R.ID_E if not forms.identity_elimination(new, *said):
                assert isinstance(said[0], Atom)
                itself = self._add(Atom(IDENTITY, said[0].terms[:1] * 2), Rule.ID_I)
                turned = self._add(reversed_identity(said[0]), Rule.ID_E, cited[0], itself)
                return self._add(new, Rule.ID_E, turned, cited[1])
        return self._add(new, STANDS_FOR[rule][0], *cited)


def _spelt_out(iff: Formula) -> Formula:
    assert isinstance(iff, Binary)
    there, back = (iff.left, iff.right), (iff.right, iff.left)
    return Binary(Connective.AND, Binary(Connective.IF, *there), Binary(Connective.IF, *back))
