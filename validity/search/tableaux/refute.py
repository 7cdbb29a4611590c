"""The complete method for quantifiers and identity: deny the conclusion, and find a clash."""

from games.engine.budget import Budget
from games.engine.refusals import OverBudget
from validity.logic.formulas import (
    Binary,
    Connective,
    Formula,
    Not,
    Quantified,
    Quantifier,
    Sequent,
    names,
)
from validity.search import derivations
from validity.search.derivations import Derivation, assume
from validity.search.tableaux.instantiation import contradiction
from validity.search.tableaux.nodes import Table
from validity.search.tableaux.steps import Writer, anything, fresh_names
from validity.search.tableaux.tableau import Tableau


class _Invalid(Exception):
    """Some world makes the premisses true and the goal false."""


def derive(sequent: Sequent, budget: Budget) -> Derivation | None:
    """The conclusion, resting on premisses alone. None if it is invalid or time runs out."""
    try:
        return _prove(sequent.premisses, sequent.conclusion, budget)
    except (_Invalid, OverBudget):
        return None


def _prove(premisses: tuple[Formula, ...], goal: Formula, budget: Budget) -> Derivation:
    """Works back by the rules that can lose nothing, which makes both search and proof shorter."""
    match goal:
        case Binary(Connective.IF, antecedent, consequent):
            result = _prove((*premisses, antecedent), consequent, budget)
            return derivations.conditional_proof(assume(antecedent), result)
        case Binary(Connective.AND, left, right):
            both = _prove(premisses, left, budget), _prove(premisses, right, budget)
            return derivations.and_introduction(*both)
        case Binary(Connective.IFF):
            spelt_out = _prove(premisses, derivations.spelt_out(goal), budget)
            return derivations.definition(spelt_out, goal)
        case Quantified(Quantifier.ALL):
            name = next(fresh_names(_names(*premisses, goal)))
            typical = _prove(premisses, derivations.instance(goal, name), budget)
            return derivations.universal_introduction(typical, goal)
    return _refute(premisses, goal, budget)


def _refute(premisses: tuple[Formula, ...], goal: Formula, budget: Budget) -> Derivation:
    table = Table()
    opposite = goal.body if isinstance(goal, Not) else Not(goal)
    core = contradiction(table, [table.read(each) for each in (*premisses, opposite)], budget)
    if core is None:
        raise _Invalid
    return anything(goal, Tableau(table, core, Writer(_names(*premisses, goal)), budget).close())


def _names(*formulas: Formula) -> set[str]:
    return {name for formula in formulas for name in names(formula)}
