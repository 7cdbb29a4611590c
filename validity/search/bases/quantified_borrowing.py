"""The one line that SI may bring in from the predicate part of the catalogue."""

from collections.abc import Iterator, Mapping, Sequence

from validity.logic.catalogue import ENTRIES
from validity.logic.formulas import IDENTITY, Atom, Binary, Formula, Not, is_variable
from validity.logic.rules import Rule
from validity.search.bases.facts import Facts
from validity.search.bases.inferences import Proof
from validity.search.bases.polish import SIGNS, Wff, sides

_Binding = Mapping[str, str]
"""What stands for each of a sequent's terms, and for each letter a formula with gaps for terms."""

_GAPS = "❶❷❸❹"
_SEQUENTS = [e.sequent for e in ENTRIES if e.sequent.premisses and not e.propositional]


def quantified_lemmas(facts: Facts, variables: str) -> Iterator[Proof]:
    """Those whose every predicate the cited lines settle. Each uses one of these variables."""
    for sequent in _SEQUENTS:
        for binding, cited in _cite(sequent.premisses, {}, facts):
            for wff in dict.fromkeys(_fill(sequent.conclusion, binding, variables, facts.names)):
                yield Proof(wff, Rule.SI, *cited)


def _cite(
    patterns: Sequence[Formula], binding: _Binding, facts: Facts
) -> Iterator[tuple[_Binding, tuple[Proof, ...]]]:
    if not patterns:
        yield binding, ()
        return
    facts.terms.budget.check()
    for proof in facts:
        for fuller in _match(patterns[0], proof.wff, binding, facts.names):
            for last, rest in _cite(patterns[1:], fuller, facts):
                yield last, (proof, *rest)


def _match(pattern: Formula, wff: Wff, binding: _Binding, names: str) -> Iterator[_Binding]:
    if isinstance(pattern, Atom):
        for named, terms in _terms(pattern, binding, names):
            gapped = wff.translate(dict(zip(map(ord, terms), _GAPS, strict=False)))
            filler = named.get(pattern.letter, gapped)
            if _applied(filler, terms) == wff:
                yield {**named, pattern.letter: filler}
    elif isinstance(pattern, Not):
        if wff[0] == "-":
            yield from _match(pattern.body, wff[1:], binding, names)
    elif isinstance(pattern, Binary):
        if wff[0] == SIGNS[pattern.connective]:
            left, right = sides(wff)
            for half in _match(pattern.left, left, binding, names):
                yield from _match(pattern.right, right, half, names)
    elif wff[0] == SIGNS[pattern.quantifier]:
        yield from _match(pattern.body, wff[2:], {**binding, pattern.variable: wff[1]}, names)


def _terms(atom: Atom, binding: _Binding, names: str) -> Iterator[tuple[_Binding, str]]:
    """The atom's terms, with each choice for a name that is still open."""
    if atom.letter == IDENTITY:
        return
    unnamed = [term for term in atom.terms if not is_variable(term) and term not in binding]
    if not unnamed:
        yield binding, "".join(binding[term] for term in atom.terms)
    for name in names if unnamed else "":
        yield from _terms(atom, {**binding, unnamed[0]: name}, names)


def _applied(filler: str, terms: str) -> Wff:
    return filler.translate(dict(zip(map(ord, _GAPS), terms, strict=False)))


def _fill(pattern: Formula, binding: _Binding, variables: str, names: str) -> Iterator[Wff]:
    if isinstance(pattern, Atom):
        if pattern.letter in binding:
            for _, terms in _terms(pattern, binding, names):
                yield _applied(binding[pattern.letter], terms)
    elif isinstance(pattern, Not):
        yield from (f"-{body}" for body in _fill(pattern.body, binding, variables, names))
    elif isinstance(pattern, Binary):
        for left in _fill(pattern.left, binding, variables, names):
            for right in _fill(pattern.right, binding, variables, names):
                yield SIGNS[pattern.connective] + left + right
    else:
        for variable in variables:
            inner, others = {**binding, pattern.variable: variable}, variables.replace(variable, "")
            for body in _fill(pattern.body, inner, others, names):
                if variable in body and f"A{variable}" not in body and f"V{variable}" not in body:
                    yield SIGNS[pattern.quantifier] + variable + body
