"""Whole matches of random actions, with the guarantees checked after each one."""

from dataclasses import replace
from random import Random

import pytest

from games.engine.refusals import Refusal
from games.engine.table import REFEREE
from plainlang.engine import play
from plainlang.engine.actions import Ask, Challenge, ForceOut, Guess, Pass, Ruling, Solve, Stall
from plainlang.engine.lines import read_action
from plainlang.engine.records import play_through, read_record, write_record
from plainlang.engine.state import MatchStep
from plainlang.models.table import Event
from tests.plainlang.engine.tables import NORM, match_of, table, time_out

OTHER = "(a & Nb) > (c & (Nd > (e & Nf)))"
LINES = [
    *(
        f"{verb} {letter}"
        for verb in ("goal", "forbid", "permit", "require")
        for letter in "abcdef"
    ),
    *("goal Nf", "bonus b permit a", "bonus e goal d"),
    *("challenge P", "challenge A", "challenge CP 1", "challenge CA 2", "force-out"),
    *["ask .ab > .d", "ask abce > df", "guess a > d", "guess IF a, THEN f", f"guess {NORM}"] * 2,
    *["join mover", "join challenger", "pass", "stall", "remove 1", "remove 2"] * 2,
    *["solution ace; forbid b", "solution abe", "solution aNb; goal Nc"] * 2,
    *["answer Y Y Y", "answer N Y -", "answer MORE", "answer CONGRATULATIONS"] * 2,
]


def random_match(seed):
    """Each state in turn, with an action tried in it."""
    random = Random(seed)
    players = random.choice([1, 2, 3, 3, 4, 6])
    state = table(
        players=players,
        refereed=random.random() < 0.4,
        stall_seconds=60,
        opening_questions=seed % 3,
        staked_challenges=seed % 2 == 1,
    )
    for _ in range(400):
        if state.finished:
            break
        seat = random.choice([*state.waiting] * 8 + [*state.seats, REFEREE])
        rare = random.random() < 0.015
        line = random.choice(["resign", "give-up", "give-up"] if rare else LINES)
        action = read_action(f"{seat} {line}")
        if random.random() < (0.3 if state.stalled else 0.01):
            action = state.silence()
        yield state, action
        try:
            state = play.evolve(state, play.decide(state, action))
        except Refusal:
            continue
    yield state, None


def refusal_of(state, action):
    try:
        play.decide(state, action)
    except Refusal as refusal:
        return str(refusal)
    return None


def offered(state, action):
    """Whether the state tells a page to offer this action, where it says."""
    match action:
        case Ask():
            return state.may_ask(action.seat)
        case Guess():
            return state.may_guess(action.seat)
        case ForceOut():
            return state.may_force_out(action.seat)
        case Stall():
            return bool(state.stallable(action.seat))
        case Challenge(play=None):
            return action.kind in state.challenges(action.seat)
    return None


def check_view(state, seat):
    view = play.view_for(state, seat)
    text = repr(view)
    assert view.waiting == state.waiting
    if seat != REFEREE:
        assert not any(secret in text for secret in ("Secret", "secret", "Verdict", "Ruling"))
        assert view.match is None
    assert not view.dispute or not view.dispute.verdicts
    assert not any(event.verdict for event in view.log if not isinstance(event.action, Ruling))
    heard = [exchange.reply for exchange in state.exchanges]
    assert sum(event.reply is not None for event in view.log) == len(heard)
    if state.step is MatchStep.SOLVING:
        assert text.count("Solve(") == text.count(f"Solve(seat={seat},")
    hidden = [event.action for event in state.guesses.values()]
    if state.step is MatchStep.SOLVING:
        hidden = list(state.dispute.written.values())
    shown = [event.action for event in (*view.log, *view.guesses.values())]
    for action in hidden:
        assert isinstance(action, Solve | Guess | Pass)
        assert any(action is each for each in shown) == (action.seat == seat)


@pytest.mark.parametrize("seed", range(60))
def test_random_matches(seed):
    checked = None
    for state, action in random_match(seed):
        if action is None:
            break
        refusal = refusal_of(state, action)
        assert refusal == refusal_of(replace(state, match=match_of(OTHER)), action)
        assert offered(state, action) in (None, refusal is None)
        if state is not checked:
            checked = state
            assert state.waiting
            assert state.waiting.isdisjoint(state.gone)
            for seat in (1, 2, REFEREE, None):
                check_view(state, seat)
    for _ in range(200):
        state = state if state.finished else time_out(state)
    assert state.finished

    standing = play.standing(state)
    assert set(standing.outcomes) == set(standing.scores)
    assert set(standing.scores) in (set(), set(state.seats))
    assert tuple(Event.of(event).read() for event in state.log) == state.log
    record = read_record(write_record(state, [f"Player {seat}" for seat in state.seats]))
    assert list(play_through(record))[-1] == state
