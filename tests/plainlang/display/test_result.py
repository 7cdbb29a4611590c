"""Every way in which a match can end, as each seat and a spectator are told it."""

import pytest

from games.engine.table import REFEREE
from games.play.headlines import Reader
from plainlang.display.result import Result
from tests.plainlang.engine.tables import NORM, OPENING, after, table
from tests.plainlang.engine.test_random_play import random_match

NAMES = {1: "Ana", 2: "Ben", 3: "Chi"}
FOUND = f"guess {NORM}"
TWO = "1 goal f / 2 permit a / 1 goal d / 2 permit c"
BOTH_FIND = f"1 {FOUND} / 2 {FOUND}"
ALL_FIND = f"{BOTH_FIND} / 3 {FOUND}"
PROVED = "solution ace; forbid b"
STAKED = {"staked_challenges": True}

# A record, its options, and the line for each seat and then for a spectator.
ENDINGS = [
    (
        f"1 ask a > d / 1 {FOUND}",
        {},
        "You win. You found the norm in 2 questions, guesses included.",
        "Ana wins. Ana found the norm in 2 questions, guesses included.",
    ),
    (
        "1 ask a > d / 1 give-up",
        {},
        "No result. You gave up after 1 question.",
        "No result. Ana gave up after 1 question.",
    ),
    (
        "1 resign",
        {},
        "No result. You resigned after 0 questions.",
        "No result. Ana resigned after 0 questions.",
    ),
    ("0 end", {}, *["No result. The search was ended after 0 questions."] * 2),
    ("0 end", {}, *["No result. The host ended the match before any challenge or force-out."] * 3),
    (
        "1 give-up / 2 give-up",
        {},
        *["No result. Everyone gave up looking for the norm before any challenge or force-out."]
        * 3,
    ),
    (
        "1 timeout",
        {},
        "You lose. You ran out of time.",
        "You win. Ana ran out of time.",
        "Ben wins. Ana ran out of time.",
    ),
    (
        "1 resign / 3 removed",
        {},
        "You lose. You resigned.",
        "You win. Ana and Chi left the match.",
        "You lose. You were removed from the table.",
        "Ben wins. Ana and Chi left the match.",
    ),
    (
        f"{TWO} / 1 challenge A / 1 {PROVED} / 1 pass / 2 {FOUND}",
        {},
        "You lose. Ben found the norm: 31 points to 10.",
        "You win. You found the norm: 31 points to 10.",
        "Ben wins. Ben found the norm: 31 points to 10.",
    ),
    (
        f"{TWO} / 1 challenge A / 1 {PROVED} / {BOTH_FIND}",
        {},
        "You win. You showed that the challenge was right: 35 points to 31.",
        "You lose. Ana showed that the challenge was right: 35 points to 31.",
        "Ana wins. Ana showed that the challenge was right: 35 points to 31.",
    ),
    (
        f"{TWO} / 1 challenge P / 2 pass / 0 end",
        {},
        "You win. Ben did not show that a solution was possible: 10 points to 6.",
        "You lose. You did not show that a solution was possible: 10 points to 6.",
        "Ana wins. Ben did not show that a solution was possible: 10 points to 6.",
    ),
    (
        f"{TWO} / 1 challenge P / 2 solution ace / {BOTH_FIND}",
        STAKED,
        "You lose. You staked the norm on a wrong challenge: 35 points to 6.",
        "You win. Ana staked the norm on a wrong challenge: 35 points to 6.",
        "Ben wins. Ana staked the norm on a wrong challenge: 35 points to 6.",
    ),
    (
        f"{TWO} / 1 force-out / 1 solution ace / 2 solution ace / {BOTH_FIND}",
        {},
        "You draw. You and Ben each scored 33 points.",
        "You draw. You and Ana each scored 33 points.",
        "A draw. Ana and Ben each scored 33 points.",
    ),
    (
        f"{TWO} / 2 stall / 1 late / 1 force-out / 1 solution ace / 2 solution ace / {BOTH_FIND}",
        {"stall_seconds": 60},
        "You lose. You lost points for stalling: 33 points to 32.",
        "You win. Ana lost points for stalling: 33 points to 32.",
        "Ben wins. Ana lost points for stalling: 33 points to 32.",
    ),
    (
        f"{TWO} / 1 force-out / 1 pass / 2 pass / 1 give-up / 2 give-up",
        {},
        "You lose. You declared force-out, but had no solution: 6 points to 0.",
        "You win. Ana declared force-out, but had no solution: 6 points to 0.",
        "Ben wins. Ana declared force-out, but had no solution: 6 points to 0.",
    ),
    (
        f"{TWO} / 1 force-out / 1 solution ace / 2 pass / {BOTH_FIND}",
        {},
        "You win. You had a solution after the force-out, and Ben did not: 33 points to 31.",
        "You lose. Ana had a solution after the force-out, and you did not: 33 points to 31.",
        "Ana wins. Ana had a solution after the force-out, and Ben did not: 33 points to 31.",
    ),
    (
        f"{OPENING} / 2 challenge A / 3 join challenger / 2 {PROVED} / 3 {PROVED} / {ALL_FIND}",
        {},
        "You lose. Ben showed that the challenge was right: 35 points to 31.",
        "You win. You made the challenge, and Chi only joined it: 35 points to 33.",
        "You neither win nor lose. "
        "Ben made the challenge, and you only joined it: 35 points to 33.",
        "Ben wins. Ben made the challenge, and Chi only joined it: 35 points to 33.",
    ),
    (
        f"{OPENING} / 2 challenge P / 3 join challenger / 1 pass / 0 end",
        STAKED,
        "You lose. You did not show that a solution was possible: 8 points to 6.",
        "You lose. Your challenge was wrong: 8 points to 6.",
        "You win. Ana did not show that a solution was possible: 8 points to 6.",
        "Chi wins. Ana did not show that a solution was possible: 8 points to 6.",
    ),
    (
        f"{OPENING} / 2 challenge A / 0 end",
        {},
        "You win. Ben did not show that the challenge was right: 10 points to 6.",
        "You lose. You did not show that the challenge was right: 10 points to 6.",
        "You lose. You had joined neither side when the match ended: 10 points to 6.",
        "Ana wins. Ben did not show that the challenge was right: 10 points to 6.",
    ),
    (
        f"{OPENING} / 3 resign / 2 force-out / 1 solution ace / 2 solution ace / {BOTH_FIND}",
        {},
        "You win. Chi resigned.",
        "You win. Chi resigned.",
        "You lose. You resigned.",
        "Ana and Ben win. Chi resigned.",
    ),
]


@pytest.mark.parametrize("ending", ENDINGS)
def test_each_seat_is_told_its_own_result_and_why(ending):
    lines, options, *told = ending
    state = table(lines, players=len(told) - 1, **options)
    seats = (*state.seats, None, REFEREE)
    headlines = (Result(state, Reader(seat, NAMES)).headline for seat in seats)
    assert [f"{each.title}. {each.why}" for each in headlines] == [*told, told[-1]]


@pytest.mark.parametrize("seed", range(10))
def test_any_ending_is_one_sentence_that_never_names_its_reader(seed):
    *_, (state, _) = random_match(seed)
    state = after(state, "" if state.finished else "0 end")
    names = {seat: f"Player{seat}" for seat in state.seats}
    for seat in state.seats:
        why = Result(state, Reader(seat, names)).headline.why
        assert (why.count("."), why[0].isupper(), names[seat] in why) == (1, True, False)


def test_a_winner_is_shown_no_failed_solution_and_a_loser_only_their_own():
    lines = f"{OPENING} / 2 force-out / 1 solution a / 2 solution ace / 3 solution b"
    state = table(f"{lines} / 1 {FOUND} / 2 pass / 3 pass")
    results = {seat: Result(state, Reader(seat, NAMES)) for seat in state.seats}
    shown = {seat: list(filter(results[seat].features, state.seats)) for seat in results}
    assert shown == {1: [], 2: [2], 3: [3]}
    assert [results[seat].winning_guess[0] for seat in (1, 2)] == ["Your guess", "Ana's guess"]
