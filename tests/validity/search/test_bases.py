from itertools import islice
from random import Random

import pytest

from games.engine.budget import Budget
from games.engine.refusals import Malformed
from tests.validity.engine import brute
from tests.validity.engine.mats import mat
from tests.validity.search.laid_out import random_mats
from validity.engine.actions import Added
from validity.engine.basis import judge
from validity.engine.sets import GAMES
from validity.logic.rules import system
from validity.plugin.referee import TASKS
from validity.search.bases import Found, NoBasis, Undecided, search
from validity.search.bases.readings import MOST_READINGS, Growth, all_read, readings
from validity.search.bases.stock import Alphabet, faces, signs, stock_of

NONE, ONE, ANY = Added


def outcome(game, added, position, steps=None):
    result = search(position, added, system(game), Budget(5), steps)
    if isinstance(result, Found):
        assert judge(result.proof, position, added, system(game)).sustained
    return result


@pytest.mark.parametrize(
    ("game", "added", "position"),
    [
        (1, NONE, mat("y", ["x -> y", "x", "-> e"])),
        (1, NONE, mat("y", ["x", "x -> y", "x", "w", "-> e", "-> i"])),
        (1, NONE, mat("y", ["x -> y", "x", "<- e", "-> i"])),
        (1, NONE, mat("x -> y", ["x", "y", "-> i"])),
        (1, NONE, mat("z", ["x -> y -> z", "x", "y", "-> e", "-> e"])),
        (1, NONE, mat("z", ["x -> y -> z", "x -> y", "-> e"], ["w", "&"])),
        (1, ONE, mat("- x ?light", ["x -> y", "- y", "e"])),
        (1, ANY, mat("?dark ?dark ?light -> i")),
        (2, NONE, mat("y", ["x & y", "z", "& i", "& e", "v e", "- i", "<- e"])),
        (2, NONE, mat("x v y", ["y v x", "v e", "v i"])),
        (2, NONE, mat("y", ["x", "- x", "- i", "& i", "& e"])),
        (2, ANY, mat("x y z i e &", ["x &"], ["&"])),
        (3, NONE, mat("x <-> y", ["x -> y", "y -> x", "& i"])),
        (3, NONE, mat("y -> x", ["x <-> y", "& e"])),
        (4, NONE, mat("y", ["x v y", "- x & z", "& e"])),
        (4, NONE, mat("y", ["x v - x -> y", "-> e"])),
        (5, NONE, mat("A y G y", ["A x F x & G x", "A e", "A i", "& e"])),
        (6, NONE, mat("V y G y", ["V x F x & G x", "V e", "V i", "& e"])),
        (8, NONE, mat("F y", ["x' = y'", "F x'", "= e"])),
    ],
)
def test_a_basis_is_found(game, added, position):
    assert isinstance(outcome(game, added, position), Found)


@pytest.mark.parametrize(
    ("game", "added", "position"),
    [
        (1, NONE, mat("x x y -> i", ["x ->", "-> i"])),
        (1, NONE, mat("x x y y -> -", ["x", "y", "z", "-> i"])),
        (1, NONE, mat("x x y z z - -> ->", ["x -> y", "y", "-> e"])),
        (1, NONE, mat("z", ["x", "-> i", "-> e"])),
        (1, ONE, mat("x y i e", ["x ->", "->"])),
        (1, ANY, mat("x x y y -> -> &")),
        (1, ANY, mat("?dark ?dark -> i")),
        (1, ANY, mat("x x y y z -> -> e", ["v"])),
        (4, ANY, mat("x y z w - - & v -> -> i i e e")),
        (2, ANY, mat("x x y y & v i e", ["x y"])),
        (2, ANY, mat("x x y y & v i e", [], ["i i"])),
        (2, NONE, mat("x x y y z & & v v -", ["x & y", "z", "& e", "v i"])),
        (2, NONE, mat("x x y y z & & v v -", ["x v y", "-> e", "v i"])),
        (5, ANY, mat("F F x x y i e -> &", ["A x F x A x"])),
    ],
)
def test_there_is_shown_to_be_none(game, added, position):
    assert outcome(game, added, position) == NoBasis()


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("loose", [False, True])
def test_a_laid_out_proof_is_never_denied_and_is_usually_matched(game, loose):
    rules, found = system(game, loose), 0
    for position, added, _ in islice(random_mats(Random(game + 10 * loose), rules), 15):
        result = search(position, added, rules, Budget(5), steps=300)
        assert result != NoBasis(), position
        if isinstance(result, Found):
            assert judge(result.proof, position, added, rules).sustained
            found += 1
    assert found >= 10


def test_rows_grow_into_just_the_wffs_that_trying_every_square_gives():
    rng = Random(1)
    pool = ["x", "x", "y", "-", "&", "->", "A", "F", "=", "x'"]
    for _ in range(150):
        row = tuple(rng.choices(pool, k=rng.randint(1, 3)))
        available = tuple(sorted(rng.choices(pool[:-1], k=4)))
        position = mat(" ".join(available), [" ".join(row)])
        growth = Growth(stock_of(position.available), Alphabet(position), Budget(5))
        grown = {faces(wff) for count in range(5) for wff, _ in growth.wffs(signs(row), count)}
        assert grown == {wff for wff, _ in brute.finished(row, available, ())}


def test_a_row_is_known_to_be_read_in_full_only_if_it_is():
    rows = ["&".join([part] * count) for part in ("x", "-x", "--x") for count in range(1, 10)]
    assert {all_read(row) for row in rows} == {True, False}
    assert all(len(readings(row)) < MOST_READINGS for row in rows if all_read(row))


def test_running_out_is_not_none():
    position = mat("y", ["x -> y", "x", "-> e"])
    assert search(position, NONE, system(1), Budget(0)) == Undecided()
    assert outcome(1, NONE, position, steps=1) == Undecided()


@pytest.mark.parametrize(
    "row", ["x & " * 100 + "x", "x <-> " * 19 + "x", "- " * 200 + "x", "F " + "x' " * 200]
)
@pytest.mark.parametrize("added", Added)
def test_a_huge_row_is_no_crash(row, added):
    result = search(mat("x x & i", [row, "& e"]), added, system(8), Budget(0.05))
    assert not isinstance(result, Found)


QUESTION = {"game": 1, "necessary": ["x -> y", "x"], "possible": [], "available": "y -> e"}


def test_the_referee_searches():
    found = TASKS["validity.search"](QUESTION | {"added": "any"})
    assert found["verdict"] == "found"
    assert TASKS["validity.basis"](QUESTION | {"added": "any", "proof": found["proof"]})[
        "sustained"
    ]
    assert TASKS["validity.search"](QUESTION | {"added": 0, "seconds": 0.5}) == {"verdict": "none"}


@pytest.mark.parametrize("seconds", [0, -1, 1e9, 10**400, "1", True, float("nan")])
def test_the_referee_refuses_a_bad_time(seconds):
    with pytest.raises(Malformed, match="seconds"):
        TASKS["validity.search"](QUESTION | {"added": 0, "seconds": seconds})
