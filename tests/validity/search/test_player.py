from dataclasses import replace
from random import Random

import pytest

from games.engine.computer import Strength
from games.engine.table import Phase
from tests.benchmarks.duels import at_strength, duel
from tests.validity.search.tables import after, opening, table
from validity.engine import play
from validity.engine.actions import Added, Deal, Move
from validity.engine.lines import write_action
from validity.engine.sets import GAMES
from validity.engine.squares import read_squares
from validity.search import findings, insight
from validity.search.habits import HABITS
from validity.search.player import choose, spar

SET = "- - - & & v -> -> x x x y y i i e e"
STUCK = ("1 necessary x", "2 necessary v")


@pytest.fixture(autouse=True)
def expert_at_its_best(monkeypatch):
    monkeypatch.setitem(HABITS, Strength.EXPERT, replace(HABITS[Strength.EXPERT], lapse=0, hasty=0))


def expert(state, seat, seed=0):
    findings._memory.clear()
    return choose(play.view_for(state, seat), seat, Strength.EXPERT, seed)


def played_out(state):
    while state.phase is not Phase.FINISHED:
        state = after(state, expert(state, min(state.waiting)))
    return state.ending


@pytest.mark.parametrize(
    ("actions", "challenge"),
    [
        (("1 necessary -", "2 necessary 1 right i"), "3 challenge complete"),
        (("1 necessary &", "2 necessary 1 right v"), "3 challenge impossible"),
        (("1 necessary -", "2 necessary 1 right i", "3 necessary e"), "2 challenge complete 2"),
    ],
)
def test_the_expert_catches_a_flub_and_wins_by_it(actions, challenge):
    state, seat = table(SET, *actions, players=3), int(challenge[0])
    action = expert(state, seat)
    assert write_action(action) == challenge
    assert action.seen == len(actions)
    assert played_out(after(state, action)).winners == (seat,)


def test_it_is_silent_when_there_is_nothing_to_do():
    state = table(SET, "1 reject v", players=3)
    assert expert(state, 1) is None
    assert expert(state, 3) is None


@pytest.mark.parametrize("game", GAMES)
def test_the_expert_defends_its_move_with_nothing_remembered(game):
    state = opening(game, 2)(Random(game))
    move = expert(state, 1)
    assert isinstance(move, Move)
    assert move.seen == 0
    assert played_out(after(state, move, "2 challenge impossible")).winners == (1,)


def test_an_inadequate_set_is_claimed_and_agreed():
    state = table("& & v x y z")
    claim = expert(state, 1)
    assert write_action(claim) == "1 claim inadequate"
    assert write_action(expert(after(state, claim), 2)) == "2 agree"


@pytest.mark.parametrize(
    ("available", "actions", "answer"),
    [
        (SET, ("1 claim inadequate",), "2 challenge adequate"),
        (SET, ("1 claim stuck",), "2 challenge no-proof"),
        ("v v x x y i z", (*STUCK, "1 claim stuck"), "2 challenge safe"),
    ],
)
def test_a_false_claim_is_challenged(available, actions, answer):
    state = table(available, *actions)
    action = expert(state, 2)
    assert write_action(action).startswith(answer)
    assert played_out(after(state, action)).winners == (2,)


def test_experts_draw_when_no_move_is_safe():
    state = table("v v x x y i", *STUCK)
    assert write_action(expert(state, 1)) == "1 claim stuck"
    assert played_out(state).drawn == (1, 2)


@pytest.mark.parametrize(
    ("available", "reply"), [("v v x x y i", "2 support"), ("v v x y i", "2 abstain")]
)
def test_it_supports_only_a_claim_that_it_can_prove(available, reply):
    moves = STUCK if reply == "2 support" else ("1 necessary x", "2 necessary y")
    state = table(available, *moves, "3 claim stuck", "1 challenge no-proof", players=3)
    assert write_action(expert(state, 2)) == reply


def with_premisses(available, *premisses, players=2):
    deal = Deal(read_squares(available), premisses=tuple(map(read_squares, premisses)))
    return after(play.start(2, players, no_padding=True), deal)


def times_found(strength, state):
    """By so many different players."""
    players = (insight.Insight(state, seat, HABITS[strength]) for seat in range(200))
    return sum(player.has(state.mat, Added.ONE, insight.STUDY) for player in players)


def test_the_weaker_players_miss_more_proofs_and_long_ones_most():
    short = after(with_premisses("x & e", "x & y"), "1 necessary &")
    long = after(with_premisses("w -> e", "x -> y -> z -> w", "x -> y", "z"), "1 necessary ->")
    for state in (short, long):
        novice, student, best = (times_found(strength, state) for strength in Strength)
        assert 0 < novice < student < best == 200
    assert times_found(Strength.STUDENT, long) < times_found(Strength.STUDENT, short)


@pytest.mark.parametrize("strength", Strength)
@pytest.mark.parametrize("seat", [2, 3])
@pytest.mark.parametrize("flub", ["1 necessary 1 right x", "1 reject e"])
def test_every_strength_challenges_a_plainly_impossible_mat(strength, seat, flub):
    state = after(with_premisses("x z -> e", "x -> y", "y -> z", "x", players=3), flub)
    answers = {write_action(choose(state, seat, strength, seed)) for seed in range(10)}
    assert answers == {f"{seat} challenge impossible"}


@pytest.mark.parametrize("strength", Strength)
def test_every_strength_finds_a_way_into_the_deal(strength):
    state = with_premisses("w z -> e", "x -> y", "y -> z", "x")
    assert all(isinstance(choose(state, 1, strength, seed), Move) for seed in range(10))


def test_a_player_writes_the_proof_on_which_it_challenged():
    state = table(SET, "1 necessary -", "2 necessary 1 right i", players=12)
    challenges = [choose(state, seat, Strength.NOVICE, 0) for seat in range(4, 13)]
    assert any(challenges)
    for challenge in filter(None, challenges):
        writing = after(state, challenge)
        findings._memory.clear()
        proof = choose(writing, challenge.seat, Strength.NOVICE, 1)
        assert after(writing, proof).ending.winners == (challenge.seat,)


@pytest.mark.parametrize(("game", "players"), [(1, 2), (2, 6), (5, 3), (8, 4)])
def test_mixed_tables_play_to_the_end(game, players):
    seated = [at_strength(choose, list(Strength)[seat % 3]) for seat in range(players)]
    assert len(duel(play, opening(game, players), seated, game).outcomes) == players


def test_the_expert_does_not_call_a_mat_impossible_because_a_short_search_failed(monkeypatch):
    monkeypatch.setattr(insight, "GLANCE", 0)
    monkeypatch.setattr(insight, "LOOK", 0)
    state = table(SET, "1 necessary x")
    move = expert(state, 2)
    assert isinstance(move, Move)
    assert played_out(after(state, move, "1 challenge impossible")).winners == (2,)


@pytest.mark.parametrize("squares", ["-> -> x x y y e", "-> -> x x y y e w"])
def test_a_sparring_partner_loses_the_game_that_a_player_would_draw(squares):
    def outcomes(opponent):
        players = [at_strength(choose, Strength.EXPERT), at_strength(opponent, Strength.EXPERT)]
        start = after(play.start(1, 2, no_padding=True), Deal(read_squares(squares)))
        return duel(play, lambda chance: start, players, seed=0).outcomes

    assert outcomes(choose) == {1: "drawn", 2: "drawn"}
    assert outcomes(spar) == {1: "won", 2: "lost"}
