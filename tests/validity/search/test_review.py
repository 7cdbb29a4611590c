import pytest

from games.engine.budget import Budget
from games.engine.computer import Mark
from tests.validity.engine.mats import mat
from tests.validity.search.tables import after, table
from validity.engine.actions import Added
from validity.engine.basis import judge
from validity.engine.lines import read_placement
from validity.logic.rules import system
from validity.search.plain_proofs import detours, read_found
from validity.search.review import judge_move, review

SET = "- - - & & v -> -> x x x y y i i e e"


def test_a_missed_flub_has_its_proof_its_witnesses_and_a_safe_move():
    moves = ("1 necessary -", "2 necessary 1 right i", "3 reject v")
    state = table(SET, *moves, "1 resign", players=3)
    safe, flub, left_standing, _ = review(state)
    assert (safe.event, safe.seat, safe.mark, safe.could_challenge) == (2, 1, Mark.SAFE, ())
    assert (flub.mark, flub.kind, flub.missed_by) == (Mark.FLUB, "complete", (1, 3))
    assert judge(flub.evidence, state.mat_after(2), Added.NONE, system(2)).sustained
    better = judge_move(state.mat_after(1), read_placement(flub.better), system(2), Budget(2))
    assert better.mark is Mark.SAFE
    assert (left_standing.better, left_standing.could_challenge) == ("challenge complete", (1, 2))


def test_a_spoilt_mat_is_missed_only_once():
    moves = ("1 necessary &", "2 necessary 1 right v", "1 reject x", "2 reject x")
    *remarks, _ = review(table(SET, *moves, "1 resign"))
    assert [remark.kind for remark in remarks] == ["", *["impossible"] * 3]
    assert [remark.missed_by for remark in remarks] == [(), (1,), (), ()]
    assert remarks[1].evidence.startswith("Necessary row 1 (& v) is part of no formula")
    assert remarks[2].evidence == f"That has been so since move 2. {remarks[1].evidence}"


def test_events_count_deals_and_claims():
    state = table("& & v x y z", "1 claim inadequate", "2 agree")
    *_, remark, _ = review(after(state, "0 deal & & v x y z", "1 reject x", "2 resign"))
    assert (remark.event, remark.kind, remark.better) == (5, "impossible", "claim inadequate")
    assert remark.missed_by == ()


def test_a_player_with_no_safe_move_should_have_claimed():
    state = table("v v x x y i", "1 necessary x", "2 necessary v", "1 reject y", "2 resign")
    assert review(state)[-2].better == "claim stuck"


@pytest.mark.parametrize(("seconds", "mark"), [(0, Mark.UNKNOWN), (2, Mark.SAFE)])
def test_a_move_is_unknown_until_it_is_searched(seconds, mark):
    position = mat("& & w w w z i", ["z"])
    assert judge_move(position, read_placement("reject w"), system(2), Budget(seconds)).mark is mark


@pytest.mark.parametrize(
    ("position", "move", "words"),
    [
        (mat("x x x -> i e", ["x"]), "necessary 1 right x", "Necessary row 1 (x x) is part of no"),
        (mat("-> -> x x x"), "reject x", "One more “i” square would have allowed"),
        (mat("& i", ["x"]), "necessary 1 right &", "(x &) cannot be finished. It lacks a letter"),
        (mat("v v x x y i", ["x"]), "reject i", "one more i square"),
    ],
)
def test_an_impossible_mat_names_the_row_or_the_square(position, move, words):
    found = judge_move(position, read_placement(move), system(2), Budget(5))
    assert found.kind == "impossible"
    assert words in found.evidence


@pytest.mark.parametrize("game", [1, 2, 4])
def test_the_proof_shown_makes_no_detour(game):
    position = mat("- -> -> -> x x y y y y i e")
    found = judge_move(position, read_placement("necessary y"), system(game), Budget(5))
    assert found.mark is Mark.SAFE
    assert not detours(read_found(found.evidence, system(game)).lines)


def test_a_trip_through_a_double_negation_is_a_detour_and_a_single_step_is_not():
    trip = "1 (1) y A\n1 (2) --y 1 DN\n1 (3) y 2 DN\n1 (4) y -> y 3,1 CP"
    lines = read_found(trip, system(1)).lines
    assert (detours(lines), detours(lines[:2])) == (1, 0)
