from dataclasses import replace
from random import Random

import pytest

from games.engine.computer import Strength
from plainlang.engine import play
from plainlang.engine.actions import (
    Challenge,
    ChallengeKind,
    ForceOut,
    GiveUp,
    Guess,
    Leave,
    Pass,
    Play,
)
from plainlang.engine.legality import MAX_QUESTIONS
from plainlang.engine.lines import write_action
from plainlang.engine.options import ALLENS_GAME, FAIR_PLAY
from plainlang.engine.solutions import judge_ok_move
from plainlang.engine.state import Ending
from plainlang.search import player
from tests.benchmarks.duels import at_strength, duel
from tests.benchmarks.plainlang_play import at_random, made_up, solitaire
from tests.plainlang.engine.tables import NORM, after, match_of, table

FOUND = f"1 goal f / 2 guess {NORM} / 2 goal d"


def expert(state, seat):
    return player.choose(play.view_for(state, seat), seat, Strength.EXPERT, 0)


def choices(state, seat, strength, seeds=20):
    view = play.view_for(state, seat)
    return [player.choose(view, seat, strength, seed) for seed in range(seeds)]


def act(state, seat):
    return play.evolve(state, play.decide(state, expert(state, seat)))


@pytest.mark.parametrize("strength", Strength)
@pytest.mark.parametrize(
    "norm",
    [
        NORM,
        "a, UNLESS (b & c)",
        "((a IFF b), IF Nc) & ((b & d) > e)",
        "(a V b) > c, BUT OTHERWISE d",
        "(a > b) & ((Nb & c) > d)",
        "(a > b) & (Na > b) & (c > d)",
        "(a > b) & (c > Nb)",
        "(a > b) & ((a & c) > Nb)",
        "N((a V b) > c)",
        "(a > b) & N(c > b) & N(d > e)",
        "a > N(b > N(c > d))",
    ],
)
def test_every_strength_finds_the_norm_alone(norm, strength):
    assert solitaire(match_of(norm), strength)[0].ending is Ending.FOUND


def test_a_sentence_that_the_norm_leaves_out_does_not_mislead_it():
    match = replace(match_of("(a & c) > d"), sentences=dict.fromkeys("abcde", "it is so"))
    assert solitaire(match, Strength.EXPERT)[0].ending is Ending.FOUND


@pytest.mark.parametrize("players", range(2, 7))
def test_a_mixed_table_plays_legally_to_the_end(players):
    kinds = [at_strength(player.choose, strength) for strength in Strength]
    seated = [kinds[players % 3], *Random(players).choices([*kinds, at_random], k=players - 1)]
    options = FAIR_PLAY if players % 2 else ALLENS_GAME
    opening = play.start(made_up(players + 4), players, **options)
    played = duel(play, lambda _: opening, seated, players)
    assert played.state.ending is Ending.FOUND


def test_it_plays_an_ok_move_once_anyone_has_found_the_norm():
    state = table(FOUND)
    action = expert(state, 3)
    assert isinstance(action, Play)
    assert action.seen == 2
    assert judge_ok_move(state.match.norm, state.mat, action.move).sustained
    assert expert(state, 1) is None


@pytest.mark.parametrize(
    ("lines", "challenge"),
    [
        ("3 forbid a", "2 challenge P"),
        ("3 forbid a / 1 permit b", "2 challenge CP 3"),
        ("3 permit a / 1 permit c", "2 challenge A"),
        ("3 permit a / 1 permit c / 2 permit e", "1 challenge CA 4"),
    ],
)
def test_it_challenges_a_flub_and_is_upheld(lines, challenge):
    state, seat = table(f"{FOUND} / {lines}"), int(challenge[0])
    action = expert(state, seat)
    assert write_action(action) == challenge
    state = act(state, seat)
    while not state.finished:
        state = act(state, min(state.waiting))
    assert state.dispute.sustained == frozenset(
        state.dispute.writers if challenge.split()[2] in ("A", "CA") else ()
    )
    assert list(state.dispute.sides.values()).count("challenger") == 2


@pytest.mark.parametrize("strength", Strength)
@pytest.mark.parametrize(
    "lines",
    [
        "1 goal a / 2 ask .b > .a / 2 permit b",
        "1 goal f / 2 ask .a > df / 2 goal Nd",
        "1 goal f / 2 ask abce > .f / 2 require d",
        "1 goal f / 2 ask abce > .f / 2 bonus a forbid b / 3 bonus c forbid e",
        f"{FOUND} / 3 forbid a",
    ],
)
def test_every_strength_challenges_a_plainly_impossible_mat(lines, strength):
    state = table(lines)
    for seat in set(state.seats) - {state.last_mover}:
        assert set(choices(state, seat, strength)) == {Challenge(seat, ChallengeKind.P)}


@pytest.mark.parametrize("strength", Strength)
def test_every_strength_opens_with_a_goal_that_was_reached_and_shows_how(strength):
    state = table("1 pass / 2 ask .abe > .f", 2, opening_questions=1)
    assert set(map(write_action, choices(state, 1, strength))) == {"1 goal f"}
    state = after(state, "1 goal f / 2 challenge P")
    assert set(map(write_action, choices(state, 1, strength))) == {"1 solution abe"}


def test_a_weaker_player_more_often_finds_no_solution():
    state = table(f"1 goal f / 2 guess {NORM} / 2 permit a / 1 challenge P", 2)
    novice, student, best = (choices(state, 2, each, 60).count(Pass(2)) for each in Strength)
    assert 60 > novice > student > best == 0


def test_the_novice_guesses_before_it_knows_every_letter():
    state = table("1 goal e / 2 challenge P / 1 pass", 2, "(a & (b V c) & d) > e")
    assert sum(isinstance(each, Guess) for each in choices(state, 1, Strength.NOVICE)) > 10


def test_it_declares_force_out_when_nobody_has_flubbed():
    state = table("1 goal c / 2 guess (a & b) > c / 2 permit a", 2, "(a & b) > c")
    assert expert(state, 1) == ForceOut(1)
    assert act(act(state, 1), 1).dispute.sustained == {1}


def test_it_gives_up_only_when_all_the_others_have():
    state = table("1 goal f / 2 give-up")
    assert expert(state, 1) is None
    assert expert(after(state, "3 give-up"), 1) == GiveUp(1)


def test_it_does_not_hold_up_a_table_that_has_run_out_of_questions():
    state = table("1 goal f / 2 ask .a > .d / 2 force-out / 1 pass / 2 pass / 1 pass / 2 pass", 2)
    state = replace(state, exchanges=state.exchanges * MAX_QUESTIONS)
    assert expert(state, 1) == GiveUp(1)
    assert expert(act(state, 1), 1) == Leave(1)


def test_it_acts_legally_with_no_time_to_think(monkeypatch):
    monkeypatch.setattr(player, "SECONDS", 0)
    state = table(opening_questions=1)
    while state.round < 2:
        state = act(state, min(state.waiting))
    assert state.dispute
