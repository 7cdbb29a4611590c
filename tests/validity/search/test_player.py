from random import Random

import pytest

from games.engine.computer import Strength
from games.engine.table import Phase
from tests.benchmarks.duels import at_strength, duel
from tests.validity.search.tables import after, opening, table
from validity.engine import play
from validity.engine.actions import Move
from validity.engine.lines import write_action
from validity.engine.sets import GAMES
from validity.search import findings, insight
from validity.search.player import choose

SET = "- - - & & v -> -> x x x y y i i e e"
STUCK = ("1 necessary x", "2 necessary v")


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


def test_the_weaker_players_miss_more_flubs():
    state = table(SET, "1 necessary -", "2 necessary 1 right i", players=3)
    novice, student, best = (
        sum(choose(state, 1, strength, seed) is not None for seed in range(40))
        for strength in Strength
    )
    assert 0 < novice < student < best == 40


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
