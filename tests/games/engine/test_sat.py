from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine.refusals import OverBudget
from games.engine.sat import FALSE, TRUE, Problem

LITERALS = st.sampled_from([sign * number for number in range(1, 7) for sign in (1, -1)])


@given(st.lists(st.lists(LITERALS, max_size=4), max_size=12))
def test_blocking_each_model_finds_just_those_that_brute_force_does(clauses):
    problem = Problem()
    variables = [problem.variable() for _ in range(5)]
    for clause in clauses:
        problem.require(*clause)
    found = []
    while (model := problem.solve()) is not None:
        found.append(model)
        problem.require(*(-literal for literal in model))
    worlds = (frozenset((TRUE, *each)) for each in product(*((v, -v) for v in variables)))
    expected = {world for world in worlds if all(world.intersection(c) for c in clauses)}
    assert (set(found), len(found)) == (expected, len(expected))


def test_gates_have_their_truth_tables():
    problem = Problem()
    p, q = problem.variable(), problem.variable()
    for a, b in product((p, -p, q, TRUE, FALSE), repeat=2):
        gates = problem.all_of((a, b)), problem.any_of((a, b)), problem.same(a, b)
        for assuming in product((p, -p), (q, -q)):
            model = problem.solve(assuming)
            x, y = a in model, b in model
            assert [gate in model for gate in gates] == [x and y, x or y, x == y]


def test_six_pigeons_do_not_fit_five_holes_but_a_small_budget_cannot_tell():
    problem = Problem()
    pigeons = [[problem.variable() for _ in range(5)] for _ in range(6)]
    for holes in pigeons:
        problem.require(*holes)
    for hole in zip(*pigeons, strict=True):
        problem.at_most_one(hole)
    with pytest.raises(OverBudget):
        problem.solve(budget=500)
    assert problem.solve() is None
