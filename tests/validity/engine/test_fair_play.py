"""The second edition of the rulings, beside the first."""

import pytest

from games.engine.refusals import Illegal, Malformed
from games.engine.rulings import Rulings
from validity.engine import play
from validity.engine.endings import word_ending
from validity.engine.lines import read_action
from validity.engine.records import play_through, read_record, write_record

NAMES = {1: "Ana", 2: "Ben", 3: "Chi", 4: "Dov"}
DEAL = "0 deal - & v -> -> x x x y i i e"
PROOF = "proof 1 (1) x A | (2) x -> x 1,1 CP"
CHALLENGED = ("1 necessary ->", "2 necessary 1 right i", "3 challenge complete")
CLAIMED = ("1 necessary ->", "2 claim stuck")
PREMISSES = "0 deal -> e & i & e x y y; x -> y; x"
PLAIN = "1 (1) x -> y A | 2 (2) x A | 1,2 (3) y 1,2 MPP"
PADDED = f"{PLAIN} | 1,2 (4) y & y 3,3 &I | 1,2 (5) y 4 &E"


def after(*lines, players=3, deal=DEAL, rulings=Rulings.FAIR_PLAY, **options):
    state = play.start(2, players, rulings=rulings, **options)
    for line in (deal, *lines):
        state = play.evolve(state, play.decide(state, read_action(line)))
    return state


def result(state):
    return state.ending.winners, state.ending.losers


@pytest.mark.parametrize(
    ("leaving", "first", "fair"),
    [("2 resign", ((), (2,)), ((3,), (2,))), ("3 removed", ((), (3,)), ((2,), (3,)))],
)
def test_a_party_who_leaves_concedes_the_challenge(leaving, first, fair):
    assert result(after(*CHALLENGED, leaving, rulings=Rulings.FIRST)) == first
    state = after(*CHALLENGED, leaving)
    assert result(state) == fair
    assert "conceded the challenge" in word_ending(state, NAMES)


def test_a_bystander_who_leaves_loses_and_can_do_nothing_more():
    assert result(after(*CHALLENGED, "1 resign", "2 resign")) == ((3,), (1, 2))
    with pytest.raises(Illegal, match="You have left"):
        after(*CHALLENGED, "1 resign", "1 resign")


@pytest.mark.parametrize("before", [(), ("3 support",), ("3 support", f"3 {PROOF}")])
def test_nobody_waits_for_a_supporter_who_has_left_and_their_proof_goes(before):
    state = after(*CLAIMED, "1 challenge no-proof", *before, "3 resign")
    assert state.waiting == {2}
    assert result(play.evolve(state, play.decide(state, read_action("2 pass")))) == ((1,), (2, 3))


def test_a_draw_with_few_squares_in_rows_is_hollow():
    lines = (*CLAIMED, "1 agree", f"1 {PROOF}", f"2 {PROOF}")
    options = {"players": 2, "deal": "0 deal -> -> i x x"}
    assert not after(*lines, **options, rulings=Rulings.FIRST).ending.hollow
    state = after(*lines, **options)
    assert state.ending.hollow
    assert "under 4 squares put in rows" in word_ending(state, NAMES)


@pytest.mark.parametrize(
    ("proof", "no_padding", "sustained"),
    [(PLAIN, True, True), (PADDED, False, True), (PADDED, True, False)],
)
def test_a_padded_proof_shows_no_basis_where_padding_is_banned(proof, no_padding, sustained):
    lines = ("1 reject x", "2 challenge impossible", f"1 proof {proof}")
    state = after(*lines, deal=PREMISSES, no_padding=no_padding)
    assert state.dispute.duties[0].verdict.sustained == sustained


def test_a_record_keeps_its_premisses_options_and_edition():
    state = after("1 necessary 2 left &", "2 resign", deal=PREMISSES, no_padding=True, players=2)
    options = {"no_padding": True, "rulings": state.rulings}
    text = write_record(2, ["Ana", "Ben"], False, state.log, **options)
    assert list(play_through(read_record(text)))[-1] == state
    assert read_record(text.replace("rulings: 2\n", "")).rulings == Rulings.FIRST
    with pytest.raises(Malformed, match="from 1 to 2"):
        read_record(text.replace("rulings: 2", "rulings: 3"))


@pytest.mark.parametrize("rows", ["x; x; x; x", "x;", "F x", "?dark"])
def test_premisses_that_the_bags_could_not_give_are_refused(rows):
    with pytest.raises(Illegal):
        after(deal=f"0 deal y; {rows}")
