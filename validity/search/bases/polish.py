"""Formulas as short strings in Polish notation, which hash, compare and substitute at C speed.

One character is one square: `>` is the arrow and `#` the double arrow. A bound variable is a
digit, a name is a character of its own, and a full stop ends an atom that has terms. So
`A0>F0.x` is (Ax)(Fx -> x).
"""

from collections.abc import Mapping
from functools import lru_cache

from games.engine.refusals import OverBudget
from validity.logic.formulas import (
    IDENTITY,
    PREDICATE_LETTERS,
    PROPOSITIONAL_LETTERS,
    VARIABLES,
    Atom,
    Binary,
    Connective,
    Formula,
    Not,
    Quantified,
    Quantifier,
)
from validity.logic.rules import Rule

Wff = str

CACHED = 1 << 16
CONNECTIVES = {"&": Connective.AND, "v": Connective.OR, ">": Connective.IF, "#": Connective.IFF}
QUANTIFIERS = {"A": Quantifier.ALL, "V": Quantifier.SOME}
SIGNS = {kind: sign for signs in (CONNECTIVES, QUANTIFIERS) for sign, kind in signs.items()}
INTRODUCED = {Rule.CP: ">", Rule.AND_I: "&", Rule.OR_I: "v", Rule.UI: "A", Rule.EI: "V"}
"""The sign that each rule puts in front of a line."""
BOUND = {letter: str(number) for number, letter in enumerate(VARIABLES)}
SIDEWAYS = {letter: chr(0x100 + ord(letter)) for letter in PROPOSITIONAL_LETTERS}
WORKING_NAMES = "αβγδ"
"""Names for use inside a proof, which no square has to spell."""

_LONGEST = 1500
_NAMES = frozenset((*SIDEWAYS.values(), *WORKING_NAMES))
_VARIABLES = {digit: letter for letter, digit in BOUND.items()}


def end_of(wff: Wff, at: int) -> int:
    """Where the formula that starts here stops."""
    owed = 1
    while owed:
        sign = wff[at]
        if sign in CONNECTIVES:
            owed += 1
        elif sign in QUANTIFIERS:
            at += 1
        elif sign != "-":
            owed -= 1
            if sign == IDENTITY or sign in PREDICATE_LETTERS:
                at = wff.index(".", at)
        at += 1
    return at


@lru_cache(CACHED)
def sides(wff: Wff) -> tuple[Wff, Wff]:
    middle = end_of(wff, 1)
    return wff[1:middle], wff[middle:]


def bare(wff: Wff) -> Wff:
    """Without outer double negations, which DN adds and removes for nothing."""
    while wff.startswith("--"):
        wff = wff[2:]
    return wff


def instance(general: Wff, name: str) -> Wff:
    return general[2:].replace(general[1], name)


def names(text: str) -> str:
    return "" if text.isascii() else "".join(sorted(_NAMES.intersection(text)))


def spelt_out(wff: Wff) -> Wff:
    """With Df.↔ applied to every double arrow."""
    while (at := wff.rfind("#")) >= 0:
        end = end_of(wff, at)
        left, right = sides(wff[at:end])
        wff = f"{wff[:at]}&>{left}{right}>{right}{left}{wff[end:]}"
        if len(wff) > _LONGEST:
            raise OverBudget("The double arrows are nested too deeply to spell out.")
    return wff


def foldings(wff: Wff) -> list[Wff]:
    """The formula with one pair of conditionals made into a double arrow, in each way."""
    found = []
    for at in range(len(wff)):
        if wff.startswith("&>", at):
            end = end_of(wff, at)
            there, back = sides(wff[at:end])
            left, right = sides(there)
            if back[0] == ">" and spelt_out(back) == spelt_out(f">{right}{left}"):
                found.append(f"{wff[:at]}#{left}{right}{wff[end:]}")
    return found


def to_formula(wff: Wff, naming: Mapping[str, str]) -> Formula:
    sign = wff[0]
    if sign == "-":
        return Not(to_formula(wff[1:], naming))
    if sign in CONNECTIVES:
        left, right = sides(wff)
        return Binary(CONNECTIVES[sign], to_formula(left, naming), to_formula(right, naming))
    if sign in QUANTIFIERS:
        return Quantified(QUANTIFIERS[sign], _VARIABLES[wff[1]], to_formula(wff[2:], naming))
    return Atom(sign, tuple(_VARIABLES.get(term) or naming[term] for term in wff[1:-1]))
