"""Compares a symbolisation with the accepted ones, within the referee's budget."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations

from games.engine.refusals import OverBudget
from validity.logic.countermodels import Countermodel, find_countermodel
from validity.logic.formulas import (
    IDENTITY,
    Atom,
    Binary,
    Connective,
    Formula,
    Not,
    Quantified,
    Quantifier,
    Sequent,
)
from validity.logic.worlds import is_true, vocabulary

_MAX_NAMES_APART = 3
_MAX_FACTS_SPARED = 20
_MAX_QUANTIFIED_PARTS = 12


@dataclass(frozen=True, slots=True)
class Difference:
    """A world in which a formula has this truth value, and the first answer has the other."""

    world: Countermodel
    formula_is_true: bool
    from_every_answer: bool


Comparison = Difference | bool
"""True if the formula is equivalent to an answer, and False if that has not been settled."""


def compare(formula: Formula, answers: Sequence[Formula]) -> Comparison:
    worlds = []
    for answer in answers:
        with suppress(OverBudget):
            if _plainly_equivalent(formula, answer):
                return True
        with suppress(OverBudget):
            worlds.append(find_countermodel(_equivalence(formula, answer)))
    if len(worlds) < len(answers) or worlds[0] is None or None in worlds:
        return False
    return difference(formula, answers, worlds[0])


def _equivalence(formula: Formula, answer: Formula) -> Sequent:
    return Sequent((), Binary(Connective.IFF, formula, answer))


def difference(formula: Formula, answers: Sequence[Formula], world: Countermodel) -> Difference:
    """`world` tells the formula from the first answer. One is preferred that tells it from them
    all, and in which no thing has two names."""
    names = vocabulary([formula, *answers]).names
    pairs = combinations(names, 2) if len(names) <= _MAX_NAMES_APART else ()
    apart = tuple(Not(Atom(IDENTITY, pair)) for pair in pairs)
    differs = tuple(Not(Binary(Connective.IFF, formula, answer)) for answer in answers[1:])
    conclusion = _equivalence(formula, answers[0]).conclusion
    for premisses in dict.fromkeys([differs + apart, differs]):
        with suppress(OverBudget):
            if found := find_countermodel(Sequent(premisses, conclusion)):
                found = _sparest(found, (*premisses, Not(conclusion)))
                return Difference(found, is_true(formula, found), True)
    return Difference(world, is_true(formula, world), len(answers) == 1)


def _sparest(world: Countermodel, claims: Sequence[Formula]) -> Countermodel:
    """Without the facts that the claims can do without, since each is more to read."""
    for fact in world.true[:_MAX_FACTS_SPARED]:
        smaller = replace(world, true=tuple(each for each in world.true if each != fact))
        if all(is_true(claim, smaller) for claim in claims):
            world = smaller
    return world


def _plainly_equivalent(first: Formula, second: Formula) -> bool:
    """By truth values alone, where two quantified parts are one letter if their bodies are
    plainly equivalent in turn. That covers a change of variable, and "not all" for "some not"."""
    known: list[tuple[int, Formula]] = []

    def flat(part: Formula, bound: Mapping[str, str]) -> Formula:
        match part:
            case Atom(letter, terms):
                held = [bound.get(term, term) for term in terms]
                return Atom(" ".join([letter, *(sorted(held) if letter == IDENTITY else held)]))
            case Not(body):
                return Not(flat(body, bound))
            case Binary(connective, left, right):
                return Binary(connective, flat(left, bound), flat(right, bound))
            case Quantified(quantifier, variable, body):
                inner = flat(body, {**bound, variable: str(len(bound))})
                if quantifier is Quantifier.ALL:
                    return for_all(inner, len(bound))
                return Not(for_all(Not(inner), len(bound)))

    def for_all(body: Formula, depth: int) -> Atom:
        for number, (other_depth, other) in enumerate(known):
            if other_depth == depth and same(body, other):
                return Atom(f"all {number}")
        if len(known) == _MAX_QUANTIFIED_PARTS:
            raise OverBudget("There are too many quantifiers to compare at once.")
        known.append((depth, body))
        return Atom(f"all {len(known) - 1}")

    def same(left: Formula, right: Formula) -> bool:
        return left == right or find_countermodel(_equivalence(left, right)) is None

    return first == second or same(flat(first, {}), flat(second, {}))
