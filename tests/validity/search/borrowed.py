"""Complete mats whose proofs borrow one line from the catalogue, and otherwise only eliminate."""

from tests.validity.search.laid_out import Writer, lay_out, random_formula
from validity.logic.catalogue import ENTRIES
from validity.logic.errors import Misstep, NotAFormula
from validity.logic.formulas import Atom, Binary, Not, Quantified, substitute
from validity.logic.rules import Rule

STEPS = (Rule.MPP, Rule.MTT, Rule.AND_E, Rule.AND_E, Rule.UE, Rule.DN, Rule.DF)
NAMES = dict(zip("mno", "abc", strict=True))


def instance(rng, formula, fillers):
    match formula:
        case Atom(letter, ()):
            return fillers.setdefault(letter, random_formula(rng, False, 1))
        case Atom(letter, terms):
            plain = Atom(letter, ("d",) * len(terms))
            filler = fillers.setdefault(letter, rng.choice([plain, Not(plain)]))
            if len(terms) > 1:
                return Atom(letter, tuple(NAMES.get(term, term) for term in terms))
            return substitute(filler, "d", NAMES.get(terms[0], terms[0]))
        case Not(body):
            return Not(instance(rng, body, fillers))
        case Binary(connective, left, right):
            return Binary(connective, instance(rng, left, fillers), instance(rng, right, fillers))
        case Quantified(quantifier, variable, body):
            return Quantified(quantifier, variable, instance(rng, body, fillers))


def borrowing_mats(rng, system):
    entries = [entry for entry in ENTRIES if entry.propositional or system.predicate_catalogue]
    while True:
        writer = Writer(rng, system, [rule for rule in STEPS if rule in system.rules])
        sequent, fillers = rng.choice(entries).sequent, {}
        try:
            cited = [writer.having(instance(rng, each, fillers)) for each in sequent.premisses]
            rule = Rule.SI if cited else Rule.TI
            line = writer.add(instance(rng, sequent.conclusion, fillers), rule, *cited)
            for _ in range(rng.randint(1, 4)):
                line = writer.step(line)
        except (Misstep, NotAFormula):
            continue
        lines = tuple(writer.lines.values())[: line.number]
        if laid := lay_out(rng, lines, system, 0, rng.choice([0, 0, 2])):
            yield laid[0], lines
