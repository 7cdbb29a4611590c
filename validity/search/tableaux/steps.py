"""Writes inferences as Lemmon's steps, forwards or backwards.

A step stands for a literal whatever pairs of negations it begins with. They are added or dropped
only where a rule needs an exact formula.
"""

from collections.abc import Callable, Collection, Iterator
from itertools import count
from typing import NamedTuple

from validity.logic.formulas import (
    ARBITRARY_NAMES,
    Atom,
    Binary,
    Connective,
    Formula,
    Not,
    Quantified,
    Quantifier,
    is_variable,
)
from validity.logic.rules import Rule
from validity.search import derivations
from validity.search.derivations import Derivation, assume, infer
from validity.search.tableaux.inferences import Inference
from validity.search.tableaux.nodes import NOT, Node

Known = Callable[[int], Derivation]


class Clash(NamedTuple):
    """Steps for a literal and its opposite, in either order."""

    first: Derivation
    second: Derivation

    @property
    def assumptions(self) -> frozenset[Formula]:
        return self.first.assumptions | self.second.assumptions


def fresh_names(taken: Collection[str]) -> Iterator[str]:
    every = (letter + "'" * primes for primes in count() for letter in ARBITRARY_NAMES)
    return (name for name in every if name not in taken)


def _negations(formula: Formula) -> int:
    return 1 + _negations(formula.body) if isinstance(formula, Not) else 0


def exactly(step: Derivation, formula: Formula) -> Derivation:
    """The step with as many negations in front as the formula has."""
    wanted = _negations(formula)
    while (present := _negations(step.formula)) != wanted:
        if present < wanted:
            step = derivations.add_double_negation(step)
        elif step.rule is Rule.DN and _negations(step.cited[0].formula) < present:
            step = step.cited[0]
        else:
            step = derivations.drop_double_negation(step)
    return step


def deny(assumed: Derivation, clash: Clash) -> Derivation:
    """A step for the opposite of the assumption, which does not rest on it."""
    for one, other in (clash, clash[::-1]):
        if one.formula == assumed.formula and assumed.formula not in other.assumptions:
            return other
    fact, denial = sorted(clash, key=lambda step: _negations(step.formula))
    return derivations.deny(assumed, fact, exactly(denial, Not(fact.formula)))


def anything(formula: Formula, clash: Clash) -> Derivation:
    """The formula, by denying its opposite."""
    opposite = formula.body if isinstance(formula, Not) else Not(formula)
    return exactly(deny(assume(opposite), clash), formula)


class Writer:
    """Names other than `names` were made up by the search, and are spelt in order of use."""

    def __init__(self, names: Collection[str]) -> None:
        self._spellings = {name: name for name in names}
        self._fresh = fresh_names(names)
        self._formulas: dict[Node, Formula] = {}

    def formula(self, node: Node) -> Formula:
        if node not in self._formulas:
            self._formulas[node] = self._spelt(node)
        return self._formulas[node]

    def _spelt(self, node: Node) -> Formula:
        parts = [self.formula(part) for part in node.parts]
        if not parts:
            return Atom(node.sign, tuple(map(self._term, node.terms)))
        if node.sign == NOT:
            return Not(*parts)
        if node.is_quantified:
            return Quantified(Quantifier(node.sign), node.terms[0], *parts)
        return Binary(Connective(node.sign), *parts)

    def _term(self, term: str) -> str:
        if term not in self._spellings:
            self._spellings[term] = term if is_variable(term) else next(self._fresh)
        return self._spellings[term]

    def clash(self, inference: Inference, known: Known) -> Clash:
        """When every literal of the inference's clause is false."""
        return Clash(self._forwards(inference, known), known(-inference.result.literal))

    def conclude(self, inference: Inference, literal: int, known: Known) -> Derivation:
        """When every literal of the inference's clause is false but this one."""
        denied = next((each for each in inference.given if each.literal == -literal), None)
        if denied is None:
            return self._forwards(inference, known)
        if inference.result.literal != literal:
            if inference.rule is Rule.MPP and denied is inference.given[1]:
                conditional = self._exact(inference.given[0], known)
                denial = known(-inference.result.literal)
                consequent = self.formula(inference.result)
                return derivations.modus_tollens(conditional, exactly(denial, Not(consequent)))
            if inference.rule is Rule.OR_E and denied is inference.given[1]:
                either = self._exact(inference.given[0], known)
                return _other_side(either, 1, known(-inference.result.literal))
        assumed = assume(self.formula(denied))
        clash = self.clash(inference, lambda each: assumed if each == -literal else known(each))
        return deny(assumed, clash)

    def _exact(self, node: Node, known: Known) -> Derivation:
        return exactly(known(node.literal), self.formula(node))

    def _forwards(self, inference: Inference, known: Known) -> Derivation:
        given, result = inference.given, self.formula(inference.result)
        match inference.rule:
            case Rule.A:
                return assume(result)
            case Rule.OR_E:
                return _other_side(self._exact(given[0], known), 0, known(given[1].literal))
            case Rule.CP:
                antecedent, consequent = derivations.sides(result)
                assumed, fact = assume(antecedent), known(given[0].literal)
                if given[0] is inference.result.parts[1]:
                    return derivations.conditional_proof(assumed, exactly(fact, consequent))
                absurd = anything(consequent, Clash(assumed, fact))
                return derivations.conditional_proof(assumed, absurd)
            case rule:
                return infer(result, rule, *(self._exact(each, known) for each in given))


def _other_side(either: Derivation, denied: int, denial: Derivation) -> Derivation:
    """From a disjunction, and a step against its left side (0) or its right (1)."""
    cases = [assume(side) for side in derivations.sides(either.formula)]
    results = [cases[1 - denied]] * 2
    results[denied] = anything(results[0].formula, Clash(cases[denied], denial))
    return derivations.or_elimination(either, cases[0], results[0], cases[1], results[1])
