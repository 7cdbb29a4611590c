"""The prover's work for one student, each piece within its own budget."""

from games.engine.budget import Budget
from games.engine.refusals import OverBudget
from validity.logic.countermodels import Countermodel
from validity.logic.explanations import describe
from validity.logic.formulas import Sequent
from validity.logic.proofs import write_proof
from validity.logic.rules import System
from validity.search import hints
from validity.search.prover import PRIMITIVE, Invalid, Proved, prove

SECONDS = 2.0


def next_step(text: str, goal: Sequent, system: System) -> hints.Hint:
    return hints.hint(text, goal, system, Budget(SECONDS))


def model_proof(sequent: Sequent, system: System) -> str:
    found = prove(sequent, Budget(5 * SECONDS), system.rules)
    if not isinstance(found, Proved):
        raise OverBudget("The computer could not prepare this exercise in time.")
    return write_proof(found.lines)


def refutation(countermodel: Countermodel, sequent: Sequent) -> str:
    case = describe(countermodel, sequent)
    then = "every premiss is true and the conclusion" if sequent.premisses else "it is"
    return f"It is not valid, so it has no proof. To see why, {case}. Then {then} false."


def validity_in_words(sequent: Sequent, system: System) -> str:
    budget = Budget(SECONDS)
    share = 1 if system.rules >= PRIMITIVE else 0.7
    match prove(sequent, budget.part(SECONDS * share), system.rules):
        case Proved(lines):
            length = f"{len(lines)} line{'s' * (len(lines) > 1)}"
            return f"It is valid. The computer found a proof of {length}."
        case Invalid(countermodel):
            return refutation(countermodel, sequent)
        case _:
            return hints.lacking_rules(sequent, system, budget) or (
                "Unknown: the search ran out of time with neither a proof nor a countermodel."
            )
