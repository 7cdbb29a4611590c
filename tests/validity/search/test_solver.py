from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.budget import Budget
from validity.search.solver import Solver

VARIABLES = range(1, 7)
LITERALS = st.sampled_from([sign * variable for variable in VARIABLES for sign in (1, -1)])
CLAUSES = st.lists(st.lists(LITERALS, min_size=2, max_size=3), min_size=15, max_size=50)


def satisfiable(clauses):
    rows = product(*((variable, -variable) for variable in VARIABLES))
    return any(all(set(clause) & set(row) for clause in clauses) for row in rows)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(CLAUSES)
def test_after_each_clause_there_is_a_model_or_a_contradictory_core(clauses):
    solver = Solver(Budget(10))
    for count, clause in enumerate(clauses, start=1):
        solver.add(clause)
        if solver.solve():
            assert all(solver.true.intersection(each) for each in clauses[:count])
            assert not any(-literal in solver.true for literal in solver.true)
        else:
            assert not satisfiable([clauses[place] for place in solver.core()])
            break


def test_the_core_leaves_out_idle_clauses():
    solver = Solver(Budget(10))
    for clause in ([1, 2], [3, 4], [-1, 2], [5], [1, -2], [-1, -2]):
        solver.add(clause)
    assert not solver.solve()
    assert solver.core() == [0, 2, 4, 5]
