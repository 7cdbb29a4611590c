from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from games.actions import play
from games.engine.refusals import Refusal
from games.lib.form_tokens import new_token
from tests.tables import fresh, outcomes
from tests.validity.table import SELF_IMPLICATION, all_writing, completed, move, started
from validity.engine import play as engine
from validity.engine.lines import read_action

pytestmark = pytest.mark.second_pass


@pytest.fixture
def at_once(transactional_db, monkeypatch):
    """Performs actions in threads, none of which stores until all have been judged."""

    def race(room, *attempts):
        barrier, decide, waiting = Barrier(len(attempts)), engine.decide, list(attempts)

        def decide_together(state, action):
            event = decide(state, action)
            if waiting:
                waiting.pop()
                barrier.wait(10)
            return event

        def attempt(line, token):
            try:
                return play.perform(room, read_action(line), token)
            except Refusal as refusal:
                return str(refusal)
            finally:
                connection.close()

        monkeypatch.setattr(engine, "decide", decide_together)
        with ThreadPoolExecutor(len(attempts)) as pool:
            return list(pool.map(attempt, *zip(*attempts, strict=True)))

    return race


def test_two_challenges_at_the_same_instant_store_one(at_once, ana, ben, chi):
    room = completed(ana, ben, chi)
    answers = at_once(
        room, ("1 challenge complete", new_token()), ("3 challenge impossible", new_token())
    )
    assert set(answers) == {None, "A challenge has already been made, and the first one counts."}
    assert room.validity_events.filter(action__contains="challenge").count() == 1


def test_a_double_tap_stores_one_move_and_both_taps_succeed(at_once, ana, ben):
    room = started(ana, ben)
    tap = ("1 reject x", new_token())
    assert at_once(room, tap, tap) == [None, None]
    assert fresh(room).last_event == room.last_event + 1


def test_proofs_handed_in_together_all_count(at_once, ana, ben, chi):
    room = all_writing(ana, ben, chi)
    proof = SELF_IMPLICATION.replace("\n", " | ")
    at_once(room, *((f"{seat} proof {proof}", new_token()) for seat in (1, 2, 3)))
    assert outcomes(room) == ["drawn"] * 3


def test_a_challenge_to_a_move_that_is_no_longer_last_comes_back(ana, ben, chi):
    room = completed(ana, ben, chi)
    move(chi, room, "w", "reject")
    response = ana.act(room, "challenge complete", seen=2)
    assert response.status_code == 409
    assert "Play has gone on" in response.text
    assert fresh(room).phase == "moving"
