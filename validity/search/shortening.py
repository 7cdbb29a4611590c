"""Takes the detours out of a proof that a complete method found."""

from collections import defaultdict

from games.engine.budget import Budget
from validity.logic.formulas import Binary, Connective, Formula, Not
from validity.logic.rules import Rule
from validity.search import derivations as by
from validity.search.derivations import Derivation

_PASSES = 4
# Of the many steps that can share a formula in a long proof, only the latest are tried.
_RECALLED = 20


def length(step: Derivation) -> int:
    return sum(1 for _ in by.walk(step))


def shorten(step: Derivation, budget: Budget) -> Derivation:
    """A proof of the same formula, on no more assumptions, in no more lines."""
    for _ in range(_PASSES):
        shorter = _Pass().run(step, budget)
        if shorter is None or length(shorter) >= length(step):
            break
        step = shorter
    return step


class _Pass:
    def __init__(self) -> None:
        self._proving: dict[Formula, list[Derivation]] = defaultdict(list)
        self._yielding: dict[Formula, list[Derivation]] = defaultdict(list)

    def run(self, last: Derivation, budget: Budget) -> Derivation | None:
        kept: dict[Derivation, Derivation] = {}
        for old in by.walk(last):
            if not budget.left:
                return None
            if old.rule is Rule.A:
                known = (each for each in self._proving[old.formula] if each.rule is Rule.A)
                new = next(known, None) or self._note(old)
            else:
                new = _rebuild(old, [kept[each] for each in old.cited])
                new = self._known(new.formula, new) or self._note(self._direct(new) or new)
            kept[old] = new
        return kept[last]

    def _note(self, step: Derivation) -> Derivation:
        formula = step.formula
        self._proving[formula].append(step)
        if isinstance(formula, Binary) and formula.connective is Connective.IF:
            self._yielding[formula.right].append(step)
            self._yielding[Not(formula.left)].append(step)
        return step

    def _known(self, formula: Formula, within: Derivation) -> Derivation | None:
        earlier = self._proving[formula][-_RECALLED:]
        return next((each for each in earlier if each.assumptions <= within.assumptions), None)

    def _direct(self, step: Derivation) -> Derivation | None:
        """MPP or MTT, in place of a reductio."""
        if step.rule in (Rule.RAA, Rule.DN):
            for conditional in self._yielding[step.formula][-_RECALLED:]:
                if conditional.assumptions <= step.assumptions:
                    left, right = by.sides(conditional.formula)
                    if right == step.formula and (minor := self._known(left, step)):
                        return by.modus_ponens(conditional, minor)
                    if Not(left) == step.formula and (minor := self._known(Not(right), step)):
                        return by.modus_tollens(conditional, minor)
        return None


def _rebuild(old: Derivation, cited: list[Derivation]) -> Derivation:
    """The cited steps may now rest on less, and so leave nothing to discharge."""
    match old.rule:
        case Rule.OR_E:
            return by.or_elimination(*cited)
        case Rule.EE:
            return by.existential_elimination(*cited)
        case Rule.RAA:
            return by.reductio(*cited)
    return by.infer(old.formula, old.rule, *cited)
