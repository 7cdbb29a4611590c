"""Reviews of whatever is not a move, and the action that lost."""

from random import Random

import pytest

from games.engine.computer import Act, Mark
from games.engine.table import Phase
from tests.validity.search.tables import after, table
from validity.display.remarks import ShownRemark
from validity.engine import play
from validity.engine.actions import (
    Answer,
    Challenge,
    ChallengeKind,
    Claim,
    Deal,
    HandIn,
    Leave,
    Move,
)
from validity.engine.lines import write_action
from validity.engine.squares import read_squares
from validity.logic.padding import first_padding
from validity.plugin.referee import TASKS
from validity.search.moves import is_natural, legal_moves
from validity.search.plain_proofs import read_found
from validity.search.review import review

SET = "- - - & & v -> -> x x x y y i i e e"
REDUCTIO = "proof 1 (1) x & -x A | (2) -(x & -x) 1,1 RAA"
COMPLETED = "1 necessary -; 2 necessary 1 right i"
SPOILT = "1 necessary &; 2 necessary 1 right v"
TIGHT = "v v x x y i"
STUCK = "1 necessary x; 2 necessary v; 1 claim stuck"
EITHER = "proof 1 (1) x A | 1 (2) x v y 1 vI"

# The squares, the actions with a star on each that lost, and the marks of those that are no moves.
GAMES = {
    "a true challenge, proved": (SET, f"{COMPLETED}*; 1 challenge complete; 1 {REDUCTIO}", "rr"),
    "a true challenge, not proved": (SET, f"{COMPLETED}; 1 challenge complete; 1 pass*", "rw"),
    "a false challenge": (SET, "1 reject v; 2 challenge complete*; 2 pass", "wr"),
    "a false challenge, beaten": (SET, f"1 reject v; 2 challenge impossible*; 1 {REDUCTIO}", "wr"),
    "a false challenge that won": (SET, "1 reject v; 2 challenge impossible; 1 proof x*", "ww"),
    "an impossible move": (SET, f"{SPOILT}*; 1 challenge impossible; 2 {REDUCTIO}", "rw"),
    "a flub let stand": (
        SET,
        f"{COMPLETED}; 1 necessary y*; 2 challenge complete 2; 2 {REDUCTIO}",
        "rr",
    ),
    "an adequate set": (SET, f"1 claim inadequate*; 2 challenge adequate; 2 {REDUCTIO}", "wrr"),
    "an inadequate set": ("& v x y", "1 claim inadequate; 2 challenge adequate*; 2 pass", "rwr"),
    "a false claim for all": (SET, "1 claim stuck*; 2 agree*; 1 pass; 2 pass", "wwrr"),
    "a false claim, denied": (SET, "1 claim stuck*; 2 challenge no-proof; 1 pass", "wrr"),
    "a draw": (TIGHT, f"{STUCK}; 2 agree; 1 {EITHER}; 2 {EITHER}", "rrrr"),
    "a draw missed": (TIGHT, f"{STUCK}; 2 agree; 2 pass*; 1 {EITHER}", "rrwr"),
    "a true claim, denied": (TIGHT, f"{STUCK}; 2 challenge no-proof*; 1 {EITHER}", "rwr"),
    "a true claim, not proved": (TIGHT, f"{STUCK}; 2 challenge no-proof; 1 pass*", "rww"),
    "a safe move, shown": (
        SET,
        f"1 necessary -; 2 claim stuck*; 1 challenge safe reject v; 1 {REDUCTIO}; 2 pass",
        "wrrr",
    ),
    "a safe move, not shown": (
        SET,
        "1 necessary -; 2 claim stuck; 1 challenge safe reject v; 1 pass*; 2 pass",
        "wrwr",
    ),
    "a safe move that completes": (
        TIGHT,
        f"{STUCK}; 2 challenge safe necessary 2 right i*; 2 {EITHER}; 1 {EITHER}",
        "rwrr",
    ),
    "a completion, not shown": (
        TIGHT,
        f"{STUCK}; 2 challenge safe necessary 2 right i; 1 pass*; 2 {EITHER}",
        "rwwr",
    ),
    "a resignation": (SET, "1 reject v; 2 resign*", "w"),
    "a time-out": (SET, "1 reject v; 2 timeout*", "w"),
    "a resignation when caught": (SET, f"{COMPLETED}*; 1 challenge complete; 2 resign", "rr"),
    "a bluff that worked": (SET, "1 reject v; 2 challenge impossible; 1 resign*", "ww"),
}


@pytest.mark.parametrize(("squares", "game", "marks"), GAMES.values(), ids=GAMES)
def test_each_call_is_marked_and_the_one_that_lost_is_named(squares, game, marks):
    lines = game.split("; ")
    starred = [number for number, line in enumerate(lines, 1) if line.endswith("*")]
    actions = [line.removesuffix("*") for line in lines]
    remarks = review(table(squares, *actions))
    assert [remark.event - 1 for remark in remarks if remark.decisive] == starred
    assert "".join(remark.mark[0] for remark in remarks if not remark.is_move) == marks
    assert all(remark.mark in (Mark.FLUB, Mark.WRONG) for remark in remarks if remark.decisive)
    question = {"game": 2, "players": 2, "available": squares, "actions": actions}
    answer = TASKS["validity.review"](question)
    assert answer == {"decisive": max(starred, default=None), "certain": True}


def test_a_third_player_is_told_which_side_to_take():
    actions = ("1 necessary x", "2 necessary v", "3 claim stuck", "1 challenge no-proof")
    *_, answer, _ = review(table(TIGHT, *actions, "2 abstain", "3 pass", players=3))
    assert (answer.act, answer.mark, answer.better) == (Act.ANSWER, Mark.WRONG, "support")


def test_a_game_with_set_premisses_and_no_padding_is_reviewed():
    actions = ("1 necessary &", "2 necessary 2 right e", "1 challenge complete", "1 pass")
    deal = Deal(read_squares("& e x y"), premisses=(read_squares("x & y"),))
    remarks = review(after(play.start(2, 2, no_padding=True), deal, *actions))
    assert [remark.decisive for remark in remarks] == [False, False, False, True]
    assert not first_padding(read_found(remarks[-1].evidence, play.start(2, 2).system).lines)


def any_action(state, chance):
    seat = chance.choice([seat for seat in state.seats if seat not in state.left])
    moves = [move for move in legal_moves(state.mat) if is_natural(state.mat, move, state.system)]
    choices = [Answer(seat, reply) for reply in state.replies(seat)] * 4
    choices += [Claim(seat, kind) for kind in state.claims(seat)] * 2
    for kind in state.challenges(seat):
        choices.append(Challenge(seat, kind, safe=moves[0] if kind is ChallengeKind.SAFE else None))
    if state.phase is Phase.MOVING and seat == state.turn and moves:
        choices += [Move(seat, chance.choice(moves))] * 8
    if state.phase is Phase.WRITING and seat in state.waiting:
        choices += [HandIn(seat), HandIn(seat, "1 (1) x A\n1 (2) x v y 1 vI")]
    if chance.random() < 0.05:
        return Leave(seat)
    return chance.choice(choices) if choices else any_action(state, chance)


@pytest.mark.parametrize("seed", range(30))
def test_any_game_gets_a_mark_for_each_action_and_advice_that_is_legal(seed):
    chance = Random(seed)
    states = [play.start(2, chance.choice((2, 3)), rulings=chance.choice((1, 2)))]
    while (state := states[-1]).phase is not Phase.FINISHED:
        dealing = state.phase is Phase.DEALING
        action = Deal(read_squares(f"{TIGHT} &")) if dealing else any_action(state, chance)
        states.append(after(state, action))
    remarks, record = review(state), [write_action(action) for action in state.log]
    assert len(remarks) == sum(not isinstance(action, Deal) for action in state.log)
    deciding = [remark for remark in remarks if remark.decisive]
    assert sorted(remark.seat for remark in deciding) == list(state.ending.losers), record
    assert all(remark.mark in (Mark.FLUB, Mark.WRONG) for remark in deciding), record
    for remark in remarks:
        shown = ShownRemark(remark, states[remark.event])
        assert shown.lead or shown.finding.words
        if remark.better:
            assert shown.better
            assert after(states[remark.event - 1], f"{remark.seat} {remark.better}") != state
