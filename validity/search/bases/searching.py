"""Shares the time among layouts, and puts whatever they find to the referee."""

from collections.abc import Generator, Iterable
from dataclasses import dataclass, replace
from heapq import heappop, heappush
from itertools import count, product

from games.engine.budget import Budget
from games.engine.refusals import OverBudget
from validity.engine.actions import Added
from validity.engine.basis import shows_basis
from validity.engine.mat import Mat
from validity.logic.checker import check
from validity.logic.proofs import Line, write_proof
from validity.logic.rules import Rule, System
from validity.search.bases.attempts import Attempt
from validity.search.bases.conclusions import Speller
from validity.search.bases.detours import absorbs
from validity.search.bases.inferences import Proof, clumsiness, to_lines
from validity.search.bases.layouts import Layout, Outlines, with_none_added, with_one_added
from validity.search.bases.obstacles import has_no_start, lacks_squares, most_premisses
from validity.search.bases.readings import all_read, readings
from validity.search.bases.stock import Alphabet


@dataclass(frozen=True)
class Found:
    """A proof that the referee has accepted as showing a basis."""

    proof: str
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class NoBasis:
    """No proof of any length shows one."""


@dataclass(frozen=True)
class Undecided:
    """The search found neither a basis nor an argument against one."""


Outcome = Found | NoBasis | Undecided


@dataclass(frozen=True, slots=True)
class _Branch:
    task: "_Task"
    handicap: float = 1
    pace: float = 1
    """What each of its steps costs, as a share of the wait for its first."""


_Task = Generator[_Branch | Proof | None, None, bool]
"""Returns True if it leaves no basis unaccounted for, apart from those in its branches."""

MOST_TASKS = 20_000
"""Unfinished tasks that may be held at once, which bounds the memory."""
POLISH = 15
POLISH_ROUNDABOUT = 60
"""Further steps in which to better the first proof: any, and one that goes round in a circle."""


def search(
    mat: Mat, added: Added, system: System, budget: Budget, steps: int | None = None
) -> Outcome:
    """A limit on `steps` makes the outcome the same on every machine, given time enough."""
    if added is Added.ANY and Rule.SI in system.rules:
        # Borrowing widens the search so much that it can miss a plain proof.
        plain = replace(system, rules=system.rules - {Rule.TI, Rule.SI})
        found = search(mat, added, plain, budget.part(budget.left / 2), steps)
        if isinstance(found, Found):
            return found
    searching = _Search(mat, added, system, budget)
    try:
        return searching.run(steps)
    except OverBudget:
        return searching.best or Undecided()


class _Search:
    def __init__(self, mat: Mat, added: Added, system: System, budget: Budget) -> None:
        self._mat, self._added, self._system, self._budget = mat, added, system, budget
        self._alphabet = Alphabet(mat)
        self._speller = Speller(self._alphabet, budget)
        self.best: Found | None = None
        self._clumsiness = (True, 0)

    def run(self, steps: int | None) -> Outcome:
        """Each task runs in inverse proportion to its weight, so none can starve the rest.

        A branch first waits as long as its parent has so far, times its handicap.
        """
        order, settled = count(1), True
        queue: list[tuple[float, int, float, _Task]] = [(0.2, 0, 0.2, self._root())]
        first_found = 0
        for step in count() if steps is None else range(steps):
            if not self.best:
                first_found = step
            elif step - first_found > (POLISH_ROUNDABOUT if self._clumsiness[0] else POLISH):
                break
            if not queue:
                return self.best or (NoBasis() if settled else Undecided())
            due, _, weight, task = heappop(queue)
            try:
                result = next(task)
            except StopIteration as stop:
                settled &= stop.value
                continue
            if isinstance(result, Proof):
                self._consider(result)
            elif isinstance(result, _Branch) and len(queue) < MOST_TASKS:
                start = due * result.handicap
                heappush(queue, (start, next(order), start * result.pace, result.task))
            elif isinstance(result, _Branch):
                settled = False
            heappush(queue, (due + weight, next(order), weight, task))
            self._budget.check()
        return self.best or Undecided()

    def _consider(self, proof: Proof) -> None:
        rank = clumsiness(proof)
        if (not self.best or rank < self._clumsiness) and (found := self._verified(proof)):
            self.best, self._clumsiness = found, rank

    def _root(self) -> _Task:
        mat, system = self._mat, self._system
        if self._added is Added.NONE:
            return (yield from self._read(with_none_added(mat, system)))
        if self._added is Added.ONE:
            for layout in with_one_added(mat, system, self._alphabet):
                yield _Branch(self._read([layout]))
            return True
        outlines = Outlines(mat, system, self._alphabet, self._budget)
        for outline, new_rules in outlines:
            if self._is_open(outline):
                layouts = outlines.finished(outline, most_premisses(outline, system))
                promising = system.no_padding or absorbs(outline.rules)
                handicap = max(1, new_rules - 1) * (1 if promising else 2)
                yield _Branch(self._read(layouts), handicap, pace=0.2)
            else:
                yield None
        return True

    def _is_open(self, layout: Layout) -> bool:
        most = most_premisses(layout, self._system)
        too_many = most is not None and sum(row.needed for row in layout.premisses) > most
        return not too_many and not lacks_squares(layout, self._system)

    def _read(self, layouts: Iterable[Layout | None]) -> _Task:
        complete = True
        for layout in layouts:
            if layout is None or not self._is_open(layout) or has_no_start(layout, self._system):
                yield None
                continue
            rows = [row.signs for row in layout.premisses]
            complete &= all(map(all_read, rows))
            choices = []
            for row in rows:
                self._budget.check()
                choices.append(readings(row))
            for wffs in product(*choices):
                attempt = Attempt(layout, wffs, self._system, self._budget)
                yield _Branch(attempt.run(self._speller, self._alphabet, self._added is Added.ANY))
        return complete

    def _verified(self, proof: Proof) -> Found | None:
        for repeated in (False, True):
            lines = to_lines(proof, repeated)
            if lines and shows_basis(lines, self._mat, self._added, self._system):
                text = write_proof(lines)
                report = check(text, self._system)
                return None if report.error else Found(text, report.lines)
        return None
