"""The search for bases where padding is banned, and its taste in proofs."""

from itertools import islice
from random import Random

import pytest

from games.engine.budget import Budget
from tests.validity.engine.mats import mat
from tests.validity.search.borrowed import borrowing_mats
from tests.validity.search.laid_out import random_mats
from validity.engine.actions import Added
from validity.engine.basis import judge
from validity.engine.sets import GAMES
from validity.logic.rules import Rule, system
from validity.search.bases import Found, NoBasis, search

NONE, ONE, ANY = Added


def outcome(game, position, added=NONE, no_padding=True):
    rules = system(game, no_padding=no_padding)
    result = search(position, added, rules, Budget(5), steps=1000)
    if isinstance(result, Found):
        assert judge(result.proof, position, added, rules).sustained
    return result


@pytest.mark.parametrize(
    ("game", "added", "position"),
    [
        (1, NONE, mat("x -> z", ["x -> y", "y -> z", "-> e", "-> i"])),
        (1, ANY, mat("- x -> e", ["x -> y", "y -> z", "- z"])),
        (2, NONE, mat("y & z", ["x & y", "z", "& i", "& e"])),
        (2, NONE, mat("- x", ["x -> y", "x -> - y", "- i", "& i", "-> e"])),
        (2, NONE, mat("z", ["x v y", "x -> z", "y -> z", "v e", "-> e"])),
        (5, NONE, mat("y", ["A x F x -> y", "A x F x", "A e", "-> e"])),
        (6, NONE, mat("V y G y", ["V x F x & G x", "V e", "V i", "& e"])),
    ],
)
def test_an_unpadded_basis_is_found(game, added, position):
    assert isinstance(outcome(game, position, added), Found)


@pytest.mark.parametrize(
    ("game", "position"),
    [
        (2, mat("x y w w - - v v -> ->", ["x & y", "z", "& i", "& e"])),
        (2, mat("y", ["x -> y", "x", "z", "-> e", "& i", "& e"])),
        (8, mat("G y y w w - v ->", ["A x F x & G x", "z", "A e", "& i", "& e"])),
    ],
)
def test_a_mat_that_only_padding_completes_has_none(game, position):
    assert isinstance(outcome(game, position, no_padding=False), Found)
    assert outcome(game, position) == NoBasis()


@pytest.mark.parametrize(
    ("game", "position", "proof"),
    [
        (
            3,
            mat("x <-> y", ["x <-> y & z", "w", "& i", "& e"]),
            """1 (1) (x <-> y) & z A
            2 (2) w A
            1 (3) x <-> y 1 &E
            1,2 (4) (x <-> y) & w 3,2 &I
            1,2 (5) ((x -> y) & (y -> x)) & w 4 Df.<->
            1,2 (6) (x -> y) & (y -> x) 5 &E
            1,2 (7) x <-> y 6 Df.<->""",
        ),
        (
            1,
            mat("y", ["x -> y", "x", "z", "-> i", "-> e"]),
            """1 (1) x -> y A
            2 (2) x A
            3 (3) z A
            4 (4) x A
            5 (5) z A
            1,4 (6) y 1,4 MPP
            1,4 (7) z -> y 5,6 CP
            1 (8) x -> (z -> y) 4,7 CP
            1,2 (9) z -> y 8,2 MPP
            1,2,3 (10) y 9,3 MPP""",
        ),
    ],
)
def test_a_detour_that_the_ban_lets_through_is_not_denied(game, position, proof):
    assert judge(proof, position, NONE, system(game, no_padding=True)).sustained
    assert outcome(game, position) != NoBasis()


@pytest.mark.parametrize("game", GAMES)
def test_a_laid_out_proof_is_never_denied_and_is_usually_matched(game):
    rules, found = system(game, no_padding=True), 0
    for position, added, _ in islice(random_mats(Random(game), rules), 15):
        result = search(position, added, rules, Budget(5), steps=150)
        assert result != NoBasis(), position
        found += isinstance(result, Found)
    assert found >= 10


@pytest.mark.parametrize("no_padding", [False, True])
@pytest.mark.parametrize(
    ("position", "rules"),
    [
        (mat("y -> y", ["y", "-> i"]), [Rule.A, Rule.A, Rule.CP]),
        (mat("y -> y", ["-> i"], ["y"]), [Rule.A, Rule.CP]),
    ],
)
def test_the_proof_is_the_plainest(position, rules, no_padding):
    assert [line.rule for line in outcome(1, position, NONE, no_padding).lines] == rules


@pytest.mark.parametrize(
    ("game", "position"),
    [
        (4, mat("y e", ["w <-> x", "z -> x -> y", "z & w", "& e"])),
        (4, mat("- w e", ["- z & - y", "x -> w", "x v z"], ["& e"])),
        (7, mat("y H", ["A y G y -> H y", "A y G y & F y", "A e"])),
    ],
)
def test_one_borrowed_line_is_shown_not_to_be_enough(game, position):
    assert outcome(game, position) == NoBasis()


def test_a_sequent_is_borrowed_from_the_predicate_catalogue():
    position = mat("H y", ["A z G z -> - F z & H z", "G y'", "& e"])
    assert outcome(7, position).lines[-2].rule is Rule.SI
    assert outcome(6, position) == NoBasis()


@pytest.mark.parametrize("game", [4, 7])
@pytest.mark.parametrize("no_padding", [False, True])
def test_a_proof_that_borrows_a_line_is_never_denied(game, no_padding):
    rules = system(game, no_padding=no_padding)
    for position, _ in islice(borrowing_mats(Random(game), rules), 10):
        assert search(position, NONE, rules, Budget(5), steps=300) != NoBasis(), position
