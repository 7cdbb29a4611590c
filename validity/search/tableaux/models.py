"""Finite countermodels of any size that there is time for."""

from collections.abc import Iterable
from itertools import count

from games.engine.budget import Budget
from games.engine.refusals import OverBudget
from games.engine.sat import DEFAULT_BUDGET, Problem
from validity.logic.countermodels import Countermodel, countermodel_of_size, is_decidable
from validity.logic.formulas import Not, Sequent
from validity.logic.notation import write_sequent
from validity.search.solver import Solver
from validity.search.tableaux.nodes import Table
from validity.search.tableaux.worlds import Fact, World

# How much of a world may be written out, in the referee's steps. It bounds memory.
_ROOM = 600_000


class _TimedProblem(Problem):
    """The referee counts steps, so that its verdicts never vary. A search goes by the clock."""

    def __init__(self, budget: Budget) -> None:
        super().__init__()
        self._budget = budget

    def all_of(self, literals: Iterable[int]) -> int:
        self._budget.check()
        return super().all_of(literals)

    def solve(
        self, assuming: Iterable[int] = (), budget: int = DEFAULT_BUDGET
    ) -> frozenset[int] | None:
        solver = Solver(self._budget)
        for clause in [*self._clauses, *({literal} for literal in assuming)]:
            solver.add(clause)
        if not solver.solve():
            return None
        return frozenset(n if n in solver.true else -n for n in range(1, self._count + 1))


def countermodel(sequent: Sequent, budget: Budget) -> Countermodel | None:
    """A smallest countermodel. None says only that none was found in time."""
    try:
        for size in [1] if is_decidable(sequent) else count(1):
            if found := countermodel_of_size(sequent, size, _TimedProblem(budget), _ROOM):
                _confirm(found, sequent, budget)
                return found
    except OverBudget:
        pass
    return None


def _confirm(model: Countermodel, sequent: Sequent, budget: Budget) -> None:
    things = [str(thing) for thing in range(model.size)]
    bearers = {name: things[thing] for name, thing in model.names.items()}
    facts: dict[Fact, bool] = {(letter, tuple(map(str, held))): True for letter, held in model.true}
    world, table = World(things, bearers, facts, usual=False, budget=budget), Table()
    claims = (*sequent.premisses, Not(sequent.conclusion))
    if not all(world.holds(table.read(claim)) for claim in claims):
        raise AssertionError(f"The search found a false countermodel: {write_sequent(sequent)}")
