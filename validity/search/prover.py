"""Settles a sequent with a Lemmon proof or a countermodel, or says that it could not."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from games.engine.budget import Budget
from games.engine.refusals import OverBudget
from validity.logic.checker import check_lines
from validity.logic.countermodels import Countermodel, find_countermodel, is_decidable
from validity.logic.errors import TooDeep
from validity.logic.formulas import Binary, Connective, Sequent
from validity.logic.notation import write_sequent
from validity.logic.proofs import Line
from validity.logic.rules import Rule, System
from validity.logic.wffs import require_wff
from validity.search import derivations as by
from validity.search.derivations import Derivation
from validity.search.goals.search import work_back
from validity.search.shortening import shorten
from validity.search.splits.decide import decide
from validity.search.tableaux import models, refute

PRIMITIVE = frozenset(Rule) - {Rule.TI, Rule.SI}

# Effort is counted in goals tried and facts drawn.
_EFFORT = 12_000
_POLISH = 12_000
_QUICK_POLISH = 300
# With no other method to fall back on. It bounds memory.
_UTMOST_EFFORT = 300_000


@dataclass(frozen=True, slots=True)
class Proved:
    lines: tuple[Line, ...]


@dataclass(frozen=True, slots=True)
class Invalid:
    countermodel: Countermodel


@dataclass(frozen=True, slots=True)
class Unknown:
    pass


Verdict = Proved | Invalid | Unknown


def derive(
    sequent: Sequent, budget: Budget, rules: frozenset[Rule] | None = None
) -> Derivation | None:
    """A quick goal-directed search, not yet checked. None shows nothing about the sequent."""
    return work_back(sequent, budget, PRIMITIVE if rules is None else rules, _EFFORT, _QUICK_POLISH)


def prove(sequent: Sequent, budget: Budget, rules: frozenset[Rule] | None = None) -> Verdict:
    """A proof has passed the checker, and uses only `rules` and A, but never TI or SI. A valid
    sequent that is not proved within those rules is unknown."""
    allowed = PRIMITIVE if rules is None else (rules & PRIMITIVE) | {Rule.A}
    # Writing out a formula nested to the limit can pass Python's own.
    with suppress(OverBudget, RecursionError, TooDeep):
        match _settle(sequent, budget, allowed):
            case Countermodel() as countermodel:
                return Invalid(countermodel)
            case Derivation() as step:
                return _checked(step, sequent, budget, allowed)
    return Unknown()


def _settle(
    sequent: Sequent, budget: Budget, rules: frozenset[Rule]
) -> Derivation | Countermodel | None:
    decidable = is_decidable(sequent)
    with suppress(OverBudget):
        if decidable and (countermodel := find_countermodel(sequent)):
            return countermodel
    if step := work_back(sequent, _share(budget, 1 / 3), rules, _EFFORT, _POLISH):
        return step
    found = None
    with suppress(OverBudget):
        time = _share(budget, 1 if rules == PRIMITIVE else 1 / 2)
        found = _propositional(sequent, time) if decidable else _quantified(sequent, time)
    if isinstance(found, Countermodel):
        return found
    if found:
        for step in (shorten(found, _share(budget, 1 / 4)), found):
            if all(each.rule in rules for each in by.walk(step)):
                return step
    return work_back(sequent, _share(budget, 0.9), rules, _UTMOST_EFFORT, _POLISH)


def _share(budget: Budget, fraction: float) -> Budget:
    return budget.part(budget.left * fraction)


def _propositional(sequent: Sequent, budget: Budget) -> Derivation | Countermodel:
    """Begins as a student would, so that only the hard part reads mechanically."""
    premisses, goal = sequent.premisses, sequent.conclusion
    match goal:
        case Binary(Connective.IF, left, right):
            found = _propositional(Sequent((*premisses, left), right), budget)
            if isinstance(found, Derivation):
                return by.conditional_proof(by.assume(left), found)
            return found
    return decide(sequent, budget)


def _quantified(sequent: Sequent, budget: Budget) -> Derivation | Countermodel | None:
    """Most countermodels are small and quickly found, so that search gets a short turn first."""
    return (
        models.countermodel(sequent, _share(budget, 1 / 12))
        or refute.derive(sequent, _share(budget, 3 / 4))
        or models.countermodel(sequent, budget)
    )


def _checked(step: Derivation, sequent: Sequent, budget: Budget, rules: frozenset[Rule]) -> Verdict:
    def in_time() -> Iterator[Line]:
        for line in by.to_lines(step, sequent.premisses):
            budget.check()
            require_wff(line.formula, in_game=False)
            yield line

    report = check_lines(in_time(), System(rules, in_game=False, loose=False))
    proved = report.sequent
    if (
        proved is None
        or proved.conclusion != sequent.conclusion
        or not set(proved.premisses) <= set(sequent.premisses)
    ):
        raise AssertionError(f"The proof of {write_sequent(sequent)} is wrong: {report.error}")
    return Proved(report.lines)
