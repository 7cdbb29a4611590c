"""Proofs as shared trees of steps, which searches build and `to_lines` writes out.

An assumption is known by its formula, so a proof assumes each formula on one line, however often
it is discharged. The constructors keep the strict discharge rule. They trust the caller on the
forms of the steps cited and on fresh names: the checker has the last word.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from validity.logic.formulas import (
    Binary,
    Connective,
    Formula,
    Not,
    Quantified,
    substitute,
)
from validity.logic.kernel import STEPS
from validity.logic.proofs import Line
from validity.logic.rules import Rule


@dataclass(frozen=True, slots=True, eq=False)
class Derivation:
    """These are compared by identity, since a tree written out in full can be exponential."""

    formula: Formula
    rule: Rule
    cited: tuple["Derivation", ...] = field(repr=False)
    assumptions: frozenset[Formula]


def assume(formula: Formula) -> Derivation:
    return Derivation(formula, Rule.A, (), frozenset({formula}))


def infer(formula: Formula, rule: Rule, *cited: Derivation) -> Derivation:
    """A step by any rule but A, just as given."""
    pool = [each.assumptions for each in cited]
    for place in STEPS[rule].discharges:
        if cited[place].rule is Rule.A:
            pool[place + 1] -= pool[place]
            pool[place] = frozenset()
    return Derivation(formula, rule, cited, pool[0] if len(pool) == 1 else frozenset().union(*pool))


def sides(formula: Formula) -> tuple[Formula, Formula]:
    assert isinstance(formula, Binary)
    return formula.left, formula.right


def modus_ponens(conditional: Derivation, antecedent: Derivation) -> Derivation:
    return infer(sides(conditional.formula)[1], Rule.MPP, conditional, antecedent)


def modus_tollens(conditional: Derivation, denial: Derivation) -> Derivation:
    return infer(Not(sides(conditional.formula)[0]), Rule.MTT, conditional, denial)


def add_double_negation(step: Derivation) -> Derivation:
    return infer(Not(Not(step.formula)), Rule.DN, step)


def drop_double_negation(step: Derivation) -> Derivation:
    assert isinstance(step.formula, Not)
    assert isinstance(step.formula.body, Not)
    return infer(step.formula.body.body, Rule.DN, step)


def conditional_proof(assumed: Derivation, result: Derivation) -> Derivation:
    return infer(Binary(Connective.IF, assumed.formula, result.formula), Rule.CP, assumed, result)


def and_introduction(left: Derivation, right: Derivation) -> Derivation:
    return infer(Binary(Connective.AND, left.formula, right.formula), Rule.AND_I, left, right)


def and_left(conjunction: Derivation) -> Derivation:
    return infer(sides(conjunction.formula)[0], Rule.AND_E, conjunction)


def and_right(conjunction: Derivation) -> Derivation:
    return infer(sides(conjunction.formula)[1], Rule.AND_E, conjunction)


def or_introduction(disjunct: Derivation, disjunction: Formula) -> Derivation:
    return infer(disjunction, Rule.OR_I, disjunct)


def or_elimination(
    either: Derivation, left: Derivation, first: Derivation, right: Derivation, second: Derivation
) -> Derivation:
    """A case that does not use its assumption is already the result."""
    if left.formula not in first.assumptions:
        return first
    if right.formula not in second.assumptions:
        return second
    return infer(first.formula, Rule.OR_E, either, left, first, right, second)


def reductio(assumed: Derivation, contradiction: Derivation) -> Derivation:
    """From B & -B, in either order. One that does not rest on the assumption is made to."""
    if assumed.formula not in contradiction.assumptions:
        contradiction = and_right(and_introduction(assumed, contradiction))
    return infer(Not(assumed.formula), Rule.RAA, assumed, contradiction)


def deny(assumed: Derivation, fact: Derivation, denial: Derivation) -> Derivation:
    """-A from B and -B. Where RAA may not discharge A, CP and MTT do it in as few lines."""
    if assumed.formula in fact.assumptions or assumed.formula in denial.assumptions:
        return reductio(assumed, and_introduction(fact, denial))
    return modus_tollens(conditional_proof(assumed, fact), denial)


def universal_introduction(typical: Derivation, universal: Formula) -> Derivation:
    return infer(universal, Rule.UI, typical)


def existential_elimination(
    some: Derivation, typical: Derivation, result: Derivation
) -> Derivation:
    """A result that does not use the typical case stands without it."""
    if typical.formula not in result.assumptions:
        return result
    return infer(result.formula, Rule.EE, some, typical, result)


def definition(old: Derivation, new: Formula) -> Derivation:
    return infer(new, Rule.DF, old)


def spelt_out(biconditional: Formula) -> Binary:
    """(A → B) & (B → A), for A ↔ B."""
    left, right = sides(biconditional)
    there, back = Binary(Connective.IF, left, right), Binary(Connective.IF, right, left)
    return Binary(Connective.AND, there, back)


def instance(general: Formula, name: str) -> Formula:
    assert isinstance(general, Quantified)
    return substitute(general.body, general.variable, name)


def walk(last: Derivation) -> Iterator[Derivation]:
    """Each step once, after the steps that it cites."""
    seen = {last}
    path = [(last, iter(last.cited))]
    while path:
        step, pending = path[-1]
        if (cited := next((each for each in pending if each not in seen), None)) is None:
            path.pop()
            yield step
        else:
            seen.add(cited)
            path.append((cited, iter(cited.cited)))


def shared(last: Derivation) -> Derivation:
    """The same proof, with one step for each formula on the same assumptions."""
    first: dict[tuple[Formula, frozenset[Formula]], Derivation] = {}
    kept: dict[Derivation, Derivation] = {}
    for step in walk(last):
        key = step.formula, step.assumptions
        if (same := first.get(key)) is None:
            if len(step.assumptions) == 1 and step.formula in step.assumptions:
                same = assume(step.formula)
            else:
                cited = tuple(kept[each] for each in step.cited)
                same = Derivation(step.formula, step.rule, cited, step.assumptions)
            first[key] = same
        kept[step] = same
    return kept[last]


def to_lines(step: Derivation, premisses: Iterable[Formula] = ()) -> tuple[Line, ...]:
    """The proof with no idle line. The premisses that it uses come first, in the order given."""
    steps = list(walk(shared(step)))
    assumed = {each.formula: each for each in steps if each.rule is Rule.A}
    opening = [assumed[premiss] for premiss in premisses if premiss in assumed]
    numbers = {each: n for n, each in enumerate(dict.fromkeys([*opening, *steps]), start=1)}
    places = {formula: numbers[each] for formula, each in assumed.items()}
    return tuple(
        Line(
            number,
            frozenset(places[formula] for formula in each.assumptions),
            each.formula,
            each.rule,
            tuple(numbers[cited] for cited in each.cited),
        )
        for each, number in numbers.items()
    )
