"""The prover's work on problems that an instructor sets, each piece within its own budget."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.engine.budget import Budget
from validity.logic.countermodels import Countermodel
from validity.logic.formulas import Formula, Sequent
from validity.logic.rules import System
from validity.logic.symbolisations import Comparison, difference
from validity.logic.textbook import Textbook
from validity.search import in_books
from validity.search.prover import Invalid, Proved, prove

SECONDS = 4.0
SECONDS_TO_COMPARE = 20.0


@dataclass(frozen=True, slots=True)
class Survey:
    """With nothing set, the sequent was not settled."""

    countermodel: Countermodel | None = None
    text: str = ""
    """The proof in the book. It can be more than a student may type."""
    lacking_names: tuple[str, ...] = ()
    """Rules of that proof which are not allowed."""


def survey(sequent: Sequent, system: System, book: Textbook, seconds: float = SECONDS) -> Survey:
    wider = [] if in_books.has_every_rule(system, book) else [in_books.basic_system(book)]
    for allowed in (system, *wider):
        match in_books.prove(sequent, allowed, book, Budget(seconds)):
            case Invalid(countermodel):
                return Survey(countermodel=countermodel)
            case in_books.Written(text) as proof:
                return Survey(None, text, tuple(in_books.lacking(proof, system, book)))
    return Survey()


def compare_at_length(formula: Formula, answers: Sequence[Formula]) -> Comparison:
    budget = Budget(SECONDS_TO_COMPARE)
    worlds = []
    for place, answer in enumerate(answers):
        share = budget.part(budget.left / (len(answers) - place))
        there = prove(Sequent((formula,), answer), share.part(share.left / 2))
        back = there if isinstance(there, Invalid) else prove(Sequent((answer,), formula), share)
        if isinstance(back, Invalid):
            worlds.append(back.countermodel)
        elif isinstance(there, Proved) and isinstance(back, Proved):
            return True
    return len(worlds) == len(answers) and difference(formula, answers, worlds[0])
