"""The exact form of each Fitch rule, and how to say it."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from validity.logic import forms
from validity.logic.fitch.rules import FitchRule
from validity.logic.formulas import (
    FALSUM,
    IDENTITY,
    Atom,
    Binary,
    Connective,
    Formula,
    Not,
    Quantified,
    Quantifier,
)

_R = FitchRule
DUAL_CONNECTIVES: dict[object, Connective] = {
    Connective.AND: Connective.OR,
    Connective.OR: Connective.AND,
}
DUAL_QUANTIFIERS = {Quantifier.ALL: Quantifier.SOME, Quantifier.SOME: Quantifier.ALL}


class Form(NamedTuple):
    lines: int
    spans: int
    fits: Callable[..., bool]
    """Takes the new formula, each line cited, and each subproof's assumption and last line."""
    lesson: str
    """What follows the rule's name."""


def _iff_in(new: Formula, a: Formula, then_b: Formula, b: Formula, then_a: Formula) -> bool:
    return new == Binary(Connective.IFF, a, b) and (then_b, then_a) == (b, a)


def _iff_out(new: Formula, iff: Formula, side: Formula) -> bool:
    return iff in (Binary(Connective.IFF, side, new), Binary(Connective.IFF, new, side))


def reversed_identity(formula: Formula) -> Formula:
    is_identity = isinstance(formula, Atom) and formula.letter == IDENTITY
    return Atom(IDENTITY, formula.terms[::-1]) if is_identity else formula  # type: ignore[union-attr]


def _identity_out(new: Formula, identity: Formula, old: Formula) -> bool:
    ways = (identity, reversed_identity(identity))
    return any(forms.identity_elimination(new, each, old) for each in ways)


def _syllogism(new: Formula, either: Formula, denial: Formula) -> bool:
    if not isinstance(denial, Not):
        return False
    sides = ((denial.body, new), (new, denial.body))
    return any(either == Binary(Connective.OR, *each) for each in sides)


def _middle(new: Formula, a: Formula, first: Formula, not_a: Formula, second: Formula) -> bool:
    return not_a == Not(a) and new == first == second


def _de_morgan(outside: Formula, inside: Formula) -> bool:
    match outside:
        case Not(Binary(connective, left, right)) if connective in DUAL_CONNECTIVES:
            return inside == Binary(DUAL_CONNECTIVES[connective], Not(left), Not(right))
    return False


def _conversion(outside: Formula, inside: Formula) -> bool:
    match outside:
        case Not(Quantified(quantifier, variable, body)):
            return inside == Quantified(DUAL_QUANTIFIERS[quantifier], variable, Not(body))
    return False


def _either_way(fits: Callable[[Formula, Formula], bool]) -> Callable[..., bool]:
    return lambda new, old: fits(new, old) or fits(old, new)


FORMS: Mapping[FitchRule, Form] = {
    _R.PREMISS: Form(0, 0, forms.assumption, "gives a premiss"),
    _R.ASSUMPTION: Form(0, 0, forms.assumption, "opens a subproof with any sentence"),
    _R.REITERATION: Form(1, 0, lambda new, old: new == old, "repeats a line exactly"),
    _R.AND_I: Form(2, 0, forms.and_introduction, "joins two whole lines as A ∧ B"),
    _R.AND_E: Form(1, 0, forms.and_elimination, "takes a line A ∧ B, and gives A or gives B"),
    _R.OR_I: Form(1, 0, forms.or_introduction, "takes a line A, and gives A ∨ B or B ∨ A"),
    _R.OR_E: Form(
        1,
        2,
        forms.or_elimination,
        "takes A ∨ B, a subproof from A to C and one from B to the same C, and gives C",
    ),
    _R.IF_I: Form(0, 1, forms.conditional_proof, "takes a subproof from A to B, and gives A → B"),
    _R.IF_E: Form(2, 0, forms.modus_ponens, "takes A → B and exactly A, and gives B"),
    _R.IFF_I: Form(0, 2, _iff_in, "takes a subproof from A to B and one from B to A, for A ↔ B"),
    _R.IFF_E: Form(2, 0, _iff_out, "takes A ↔ B and either side, and gives the other side"),
    _R.NOT_I: Form(
        0,
        1,
        lambda new, assumed, last: (new, last) == (Not(assumed), FALSUM),
        "takes a subproof from A to ⊥, and gives exactly ¬A",
    ),
    _R.NOT_E: Form(
        2,
        0,
        lambda new, denial, denied: (new, denial) == (FALSUM, Not(denied)),
        "takes ¬A and exactly A, and gives ⊥",
    ),
    _R.INDIRECT: Form(
        0,
        1,
        lambda new, assumed, last: (assumed, last) == (Not(new), FALSUM),
        "takes a subproof from ¬A to ⊥, and gives A",
    ),
    _R.EXPLOSION: Form(1, 0, lambda _, old: old == FALSUM, "takes a line ⊥, and gives anything"),
    _R.ALL_E: Form(
        1,
        0,
        forms.universal_elimination,
        "drops a ∀x that governs the whole line, and puts one name for every x",
    ),
    _R.ALL_I: Form(
        1,
        0,
        forms.universal_introduction,
        "puts x for every occurrence of one name, and ∀x before the whole line",
    ),
    _R.SOME_I: Form(
        1,
        0,
        forms.existential_introduction,
        "puts x for some or all occurrences of one name, and ∃x before the whole line",
    ),
    _R.SOME_E: Form(
        1,
        1,
        forms.existential_elimination,
        "takes ∃x A(x) and a subproof from A(c), with one name for every x, to B, and gives B",
    ),
    _R.ID_I: Form(0, 0, forms.identity_introduction, "gives a = a for any name"),
    _R.ID_E: Form(
        2,
        0,
        _identity_out,
        "takes a = b and a line, and puts b for one or more a, or a for one or more b",
    ),
    _R.TOLLENS: Form(2, 0, forms.modus_tollens, "takes A → B and exactly ¬B, and gives ¬A"),
    _R.DOUBLE_NOT_E: Form(
        1, 0, lambda new, old: old == Not(Not(new)), "takes a whole line ¬¬A, and gives A"
    ),
    _R.SYLLOGISM: Form(2, 0, _syllogism, "takes A ∨ B and one side's negation, for the other side"),
    _R.MIDDLE: Form(
        0, 2, _middle, "takes a subproof from A to B and one from ¬A to B, and gives B"
    ),
    _R.DE_MORGAN: Form(
        1,
        0,
        _either_way(_de_morgan),
        "exchanges a whole line ¬(A ∧ B) with ¬A ∨ ¬B, or ¬(A ∨ B) with ¬A ∧ ¬B",
    ),
    _R.CONVERSION: Form(
        1,
        0,
        _either_way(_conversion),
        "exchanges a whole line ¬∀x A with ∃x¬A, or ¬∃x A with ∀x¬A",
    ),
    _R.DOUBLE_NOT: Form(
        1, 0, forms.double_negation, "adds or removes ¬¬ at the front of the whole line"
    ),
    _R.DEFINITION: Form(
        1, 0, forms.definition, "exchanges A ↔ B with (A → B) ∧ (B → A), in that order"
    ),
}
"""TI and SI have none, since the catalogue decides."""

AT_A_TABLE: Mapping[FitchRule, Form] = {
    **FORMS,
    _R.NOT_I: FORMS[_R.NOT_I]._replace(fits=forms.reductio),
    _R.INDIRECT: FORMS[_R.INDIRECT]._replace(
        fits=lambda new, assumed, last: (
            assumed == Not(new) and forms.reductio(Not(assumed), assumed, last)
        )
    ),
}
"""There a subproof may end in B ∧ ¬B, as well as in ⊥."""

POOLING = Form(2, 0, forms.conditional_proof, "cites a derived line A and a line B, for A → B")
"""At a table, →I may join two lines and end no subproof, as Lemmon's CP may."""
