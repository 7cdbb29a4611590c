"""What each connective rules out, and the steps that show it."""

from collections.abc import Callable, Iterator

from validity.logic.formulas import Binary, Connective, Formula, Not
from validity.logic.rules import Rule
from validity.search import derivations as by
from validity.search.derivations import Derivation

Clash = tuple[Derivation, Derivation]  # B and -B.
# Formulas that cannot all hold, and how a step for each of them leads to a clash.
Meaning = tuple[tuple[Formula, ...], Callable[..., Clash]]


def meanings(whole: Binary) -> Iterator[Meaning]:
    left, right = whole.left, whole.right
    match whole.connective:
        case Connective.AND:
            yield (whole, Not(left)), lambda both, no: (by.and_left(both), no)
            yield (whole, Not(right)), lambda both, no: (by.and_right(both), no)
            yield (left, right, Not(whole)), lambda a, b, no: (by.and_introduction(a, b), no)
        case Connective.OR:
            for side in (left, right):
                yield (side, Not(whole)), lambda one, no: (by.or_introduction(one, whole), no)
            yield (whole, Not(left), Not(right)), _neither
        case Connective.IF:
            yield (whole, left, Not(right)), _detached
            yield (right, Not(whole)), lambda b, no: (by.conditional_proof(by.assume(left), b), no)
            yield (Not(left), Not(whole)), lambda not_a, no: (_vacuous(not_a, whole), no)
        case Connective.IFF:
            spelt = by.spelt_out(whole)
            yield (whole, Not(spelt)), lambda old, no: (by.definition(old, spelt), no)
            yield (spelt, Not(whole)), lambda old, no: (by.definition(old, whole), no)


def restate(step: Derivation, formula: Formula) -> Derivation:
    """The step, with pairs of negations added or dropped until it is the formula."""
    extra = _negations(step.formula) - _negations(formula)
    for _ in range(abs(extra) // 2):
        step = by.drop_double_negation(step) if extra > 0 else by.add_double_negation(step)
    return step


def _negations(formula: Formula) -> int:
    return 1 + _negations(formula.body) if isinstance(formula, Not) else 0


def conclude(formula: Formula, fact: Derivation, denial: Derivation) -> Derivation:
    """The formula, from a clash that may rest on its opposite."""
    opposite = formula.body if isinstance(formula, Not) else Not(formula)
    return restate(by.deny(by.assume(opposite), fact, denial), formula)


def _detached(conditional: Derivation, antecedent: Derivation, denial: Derivation) -> Clash:
    if antecedent.rule is Rule.A and denial.rule is not Rule.A:
        return antecedent, by.modus_tollens(conditional, denial)
    return by.modus_ponens(conditional, antecedent), denial


def _neither(either: Derivation, not_left: Derivation, not_right: Derivation) -> Clash:
    left, right = map(by.assume, by.sides(either.formula))
    if not_right.rule is Rule.A:
        first = conclude(right.formula, left, not_left)
        return by.or_elimination(either, left, first, right, right), not_right
    second = conclude(left.formula, right, not_right)
    return by.or_elimination(either, left, left, right, second), not_left


def _vacuous(denial: Derivation, conditional: Binary) -> Derivation:
    """A → B from -A."""
    assumed = by.assume(conditional.left)
    result = conclude(conditional.right, assumed, denial)
    return by.conditional_proof(assumed, result)
