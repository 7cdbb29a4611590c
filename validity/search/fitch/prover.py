"""Settles a sequent with a Fitch proof or a countermodel, or says that it could not."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from games.engine.budget import Budget
from games.engine.refusals import OverBudget
from validity.logic.errors import TooDeep
from validity.logic.fitch.book import FitchBook
from validity.logic.fitch.proofs import FitchLine
from validity.logic.fitch.rules import FitchRule, allowed_in
from validity.logic.formulas import FALSUM, Sequent
from validity.logic.rules import System
from validity.logic.wffs import require_wff
from validity.search import prover as lemmons
from validity.search.fitch.drafts import Draft, read_draft
from validity.search.fitch.placing import Ending, finish
from validity.search.fitch.search import OWN_WAY, work_back
from validity.search.fitch.steps import Maker, Step
from validity.search.fitch.translation import translate
from validity.search.prover import Invalid, Unknown

# Effort is counted in goals tried and facts drawn.
_EFFORT = 4_000
# Each new plan for a student's proof gets a share of what is left, so that all are made in time.
_EFFORT_IN_ALL = 36_000
_SHARES = 24
_LEAST_EFFORT = 100
# A proof that is longer than this may be bettered by one of Lemmon's.
_LONG = 30
_INLINED = (10_000, 3)


def prove(
    sequent: Sequent, system: System, book: FitchBook, budget: Budget
) -> tuple[FitchLine, ...] | Invalid | Unknown:
    """A proof lists every premiss, uses only the rules allowed, and has passed the checker."""
    with suppress(OverBudget, RecursionError, TooDeep):
        premisses, planner = premiss_lines(sequent), Planner(sequent, system, budget)
        if (found := planner.settle(premisses)) is None or isinstance(found, Invalid):
            return found or Unknown()
        lines = (*premisses, *found.lines)
        if system.in_game and sequent.conclusion == FALSUM:
            return Unknown()
        report = book.check_lines(_in_time(lines, budget), system)
        if report.error or lines[-1].formula != sequent.conclusion:
            raise AssertionError(f"The proof of {book.show_sequent(sequent)}: {report.error}")
        return lines
    return Unknown()


def _in_time(lines: Iterable[FitchLine], budget: Budget) -> Iterator[FitchLine]:
    for line in lines:
        budget.check()
        require_wff(line.formula, in_game=False)
        yield line


def premiss_lines(sequent: Sequent) -> list[FitchLine]:
    numbered = enumerate(dict.fromkeys(sequent.premisses), 1)
    return [FitchLine(number, 0, each, FitchRule.PREMISS) for number, each in numbered]


class Planner:
    """Finds ways to finish a proof of one sequent. Each method can raise `OverBudget`."""

    def __init__(self, sequent: Sequent, system: System, budget: Budget) -> None:
        self._system, self._budget, self._conclusion = system, budget, sequent.conclusion
        self._maker = Maker(allowed_in(system))
        self._goal = self._maker.nodes.of(sequent.conclusion)
        self._best: list[Step] = []
        self._unspent = _EFFORT_IN_ALL

    def settle(self, premisses: Sequence[FitchLine]) -> Ending | Invalid | None:
        draft, number = read_draft(premisses, 0, self._maker), len(premisses) + 1
        ending = self._choose(self._search(draft, _EFFORT), draft, number)
        if ending and len(ending.lines) <= _LONG:
            return ending
        sequent = Sequent(tuple(line.formula for line in premisses), self._conclusion)
        time = self._budget.part(self._budget.left * (0.3 if ending else 0.75))
        verdict = lemmons.prove(sequent, time, self._system.rules)
        if not isinstance(verdict, lemmons.Proved):
            return verdict if isinstance(verdict, Invalid) else ending
        steps = []
        with suppress(OverBudget):
            for self._maker.longest_inlined in reversed(_INLINED):
                steps.append(translate(verdict.lines, self._maker, self._budget))
        return self._choose([*self._best, *filter(None, steps)], draft, number) or ending

    def resume(self, lines: Sequence[FitchLine], depth: int, number: int) -> Ending | None:
        """After `settle`. `depth` subproofs are open, and the next line is `number`."""
        draft = read_draft(lines, depth, self._maker)
        effort = max(_LEAST_EFFORT, self._unspent // _SHARES) + len(lines)
        return self._choose([*self._search(draft, effort), *self._best], draft, number)

    def _search(self, draft: Draft, effort: int) -> list[Step]:
        steps = []
        for eager in (False, True):
            time = self._budget.part(self._budget.left / 4)
            found, spent = work_back(self._goal, draft, self._maker, time, effort, eager)
            steps += found
            self._unspent -= spent
        return steps

    def _choose(self, steps: Iterable[Step], draft: Draft, number: int) -> Ending | None:
        endings = {}
        for step in steps:
            with suppress(OverBudget, RecursionError):
                time = self._budget.part(self._budget.left / 2)
                endings[step] = finish(step, draft, number, self._maker, time)
        if not endings:
            return None
        best = min(endings, key=lambda e: len(endings[e].lines) + OWN_WAY * len(endings[e].left))
        self._best = [best]
        return endings[best]
