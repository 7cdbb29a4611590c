"""Every way in which a game can end, as each seat and a spectator are told it."""

from random import Random

import pytest

from games.engine.refusals import Refusal
from games.engine.table import Phase
from games.play.headlines import Reader
from tests.validity.engine.test_play import NAMES, any_action
from validity.display.laid_proofs import laid_proof, rows_by_line
from validity.display.result import Result
from validity.engine import play
from validity.engine.actions import Added, Purpose
from validity.engine.basis import judge
from validity.engine.lines import read_action
from validity.engine.mat import Mat
from validity.engine.squares import read_squares, write_squares
from validity.logic.books import BOOKS
from validity.logic.checker import check
from validity.logic.rules import system
from validity.search.premiss_deals import patterns

DEAL = "0 deal - & v -> -> x x x y y y i i e"
PROOF = "proof 1 (1) x A | (2) x -> x 1,1 CP"
WRONG = "proof 1 (1) x A | (2) y -> x 1,1 MPP"
COMPLETE = "1 necessary -> / 2 necessary 1 right i"
STUCK = "1 necessary i / 2 claim stuck"
SHORT = "a proof that lacks just one square"

# Players, record, the outcome of each seat, a spectator's title, and the reason. In the reason,
# {1} is who sits in seat 1, and {s1} is "whose".
ENDINGS = [
    (2, "1 resign", "LW", "Ben wins", "{1} resigned"),
    (2, "1 timeout", "LW", "Ben wins", "{1} ran out of time"),
    (3, "2 removed", "MLM", "Ben loses", "{2} was removed from the table"),
    (
        3,
        "1 reject y / 3 challenge impossible / 1 resign",
        "LMW",
        "Chi wins",
        "{1} resigned during the challenge",
    ),
    (
        2,
        f"{COMPLETE} / 1 challenge complete / 1 {PROOF}",
        "WL",
        "Ana wins",
        "{1} showed that {s2} move completed a proof",
    ),
    (
        3,
        f"{COMPLETE} / 3 reject y / 1 challenge complete 2 / 1 {PROOF}",
        "WML",
        "Ana wins",
        "{1} showed that move 2, which {3} let stand, completed a proof",
    ),
    (
        2,
        f"{COMPLETE} / 1 challenge complete / 1 {WRONG}",
        "LW",
        "Ben wins",
        "{1} said that {s2} move completed a proof, but did not show one",
    ),
    (
        3,
        f"1 necessary i / 3 challenge impossible / 1 {PROOF}",
        "WML",
        "Ana wins",
        "{3} challenged, but {1} showed that a proof was still possible",
    ),
    (
        2,
        "1 necessary i / 2 challenge impossible / 1 pass",
        "LW",
        "Ben wins",
        "{2} challenged, and {1} did not show that a proof was still possible",
    ),
    (
        2,
        f"1 claim inadequate / 2 challenge adequate / 2 {PROOF}",
        "LW",
        "Ben wins",
        "{2} showed that the squares were enough for a proof",
    ),
    (
        3,
        "1 claim inadequate / 2 challenge adequate / 2 pass",
        "WLM",
        "Ana wins",
        "{2} said that the squares were enough for a proof, but showed none",
    ),
    (
        3,
        f"{STUCK} / 1 challenge no-proof / 3 support / 2 pass / 3 {PROOF}",
        "LMW",
        "Chi wins",
        f"{{1}} challenged, but {{3}} showed {SHORT}",
    ),
    (
        2,
        f"{STUCK} / 1 challenge no-proof / 2 {WRONG}",
        "WL",
        "Ana wins",
        f"{{1}} challenged, and {{2}} did not show {SHORT}",
    ),
    (
        2,
        f"{STUCK} / 1 challenge safe reject y / 1 {PROOF} / 2 pass",
        "WL",
        "Ana wins",
        "{1} showed that {2} still had a safe move",
    ),
    (
        2,
        f"{STUCK} / 1 challenge safe necessary 1 left -> / 1 {PROOF} / 2 {PROOF}",
        "LW",
        "Ben wins",
        "{1} called a move safe, but {2} showed that it completes a proof",
    ),
    (
        3,
        f"{STUCK} / 1 challenge safe reject y / 1 pass / 2 pass",
        "LWM",
        "Ben wins",
        "{1} called a move safe, but did not show that a proof was possible after it",
    ),
    (
        2,
        f"{STUCK} / 1 agree / 1 {PROOF} / 2 pass",
        "DL",
        "Ana draws",
        f"{{1}} showed {SHORT}, and {{2}} did not: a hollow draw",
    ),
    (
        2,
        f"{STUCK} / 1 agree / 1 pass / 2 pass",
        "LL",
        "Nobody wins",
        f"All agreed that no move was safe, but nobody showed {SHORT}",
    ),
]
TITLES = {"W": "You win", "L": "You lose", "D": "You draw", "M": "You neither win nor lose"}


def ended(players, lines):
    state = play.start(2, players, rulings=2)
    for line in f"{DEAL} / {lines}".split(" / "):
        state = play.evolve(state, play.decide(state, read_action(line)))
    return state


def told(state, seat):
    headline = Result(play.view_for(state, seat), Reader(seat, NAMES)).headline
    return headline.title, headline.why


@pytest.mark.parametrize(("players", "lines", "outcomes", "title", "why"), ENDINGS)
def test_each_seat_is_told_its_own_result_and_why(players, lines, outcomes, title, why):
    state = ended(players, lines)
    for seat in (*state.seats, None):
        who = ["", *("you" if each == seat else NAMES[each] for each in state.seats)]
        whose = {f"s{n}": "your" if n == seat else f"{NAMES[n]}'s" for n in state.seats}
        line = why.format(*who, **whose).replace("you was", "you were")
        own = TITLES[outcomes[seat - 1]] if seat else title
        assert told(state, seat) == (own, f"{line[0].upper()}{line[1:]}.")


def test_a_draw_names_its_reader_first_and_says_if_it_is_hollow():
    state = ended(3, f"{STUCK} / 3 agree / 1 agree / 1 {PROOF} / 2 {PROOF} / 3 {PROOF}")
    hollow = f"showed {SHORT}: a hollow draw."
    assert told(state, 2) == ("You draw", f"You, Ana and Chi {hollow}")
    assert told(state, None) == ("A draw", f"Ana, Ben and Chi {hollow}")


def test_a_bystander_who_left_is_told_that_and_the_rest_how_the_challenge_went():
    state = ended(3, f"1 necessary i / 3 challenge impossible / 2 resign / 1 {PROOF}")
    assert told(state, 2) == ("You lose", "You resigned during the challenge.")
    assert told(state, 1)[1] == "Chi challenged, but you showed that a proof was still possible."


def test_a_name_keeps_its_case():
    headline = Result(ended(2, "1 resign"), Reader(None, {1: "young", 2: "bell"})).headline
    assert (headline.title, headline.why) == ("bell wins", "young resigned.")


def test_a_proof_that_holds_and_loses_is_not_the_one_on_show():
    lines = f"{STUCK} / 1 challenge safe necessary 1 left -> / 1 {PROOF} / 2 {PROOF}"
    assert Result(ended(2, lines), Reader(1, NAMES)).deciding.title == "Ben's proof"


@pytest.mark.parametrize("seed", range(6))
def test_any_ending_is_one_sentence_that_never_names_its_reader(seed):
    chance = Random(seed)
    state = play.start(seed % 4 + 1, seed % 3 + 2, rulings=seed % 2 + 1)
    while state.phase is not Phase.FINISHED:
        try:
            state = play.evolve(state, play.decide(state, any_action(chance, state)))
        except Refusal:
            continue
    for seat in state.seats:
        title, why = told(state, seat)
        assert title in TITLES.values()
        assert why.count(".") == 1
        assert NAMES[seat] not in why


def laid(text, mat, added, rules, book):
    verdict = judge(text, mat, added, rules, book=book)
    assert verdict.sustained, verdict.reason
    return verdict, rows_by_line(text, verdict, mat, rules, book)


@pytest.mark.parametrize(
    ("book", "text"),
    [
        ("lemmon", "1 (1) x -> y A\n2 (2) x A\n1,2 (3) y 1,2 MPP"),
        ("forallx", "x -> y :PR\nx :PR\ny :->E 1,2"),
    ],
)
def test_each_row_lies_beside_its_line_with_its_added_squares_at_the_right_ends(book, text):
    rows = (read_squares("e"), read_squares("->"))
    mat = Mat(read_squares("-> x x y y"), rows)
    _, beside = laid(text, mat, Added.ANY, system(2), BOOKS[book])
    shown = {
        number: [(each.payment.row, *map(write_squares, each[1:])) for each in paid]
        for number, paid in beside.items()
    }
    assert shown == {
        1: [(2, "x", "->", "y")],
        2: [(None, "", "", "x")],
        3: [(1, "->", "e", ""), (None, "", "", "y")],
    }


@pytest.mark.parametrize("book", BOOKS.values(), ids=BOOKS)
@pytest.mark.parametrize("game", [2, 4, 6, 8])
def test_every_row_that_pays_finds_its_line(game, book):
    rules = system(game, book.loose, no_padding=True)
    for pattern in Random(game).sample(list(patterns(game)), 8):
        text = book.write_at_table(check(pattern.proof.replace("|", "\n"), rules).lines)
        mat = Mat(pattern.deal.squares, pattern.deal.premisses)
        verdict, beside = laid(text, mat, Added.ANY, rules, book)
        paying = {each for each in verdict.pairing if each.purpose is not Purpose.UNUSED}
        assert {paid.payment for rows in beside.values() for paid in rows} == paying
        drawn = laid_proof(text, verdict, mat, rules, book)
        assert drawn.count('class="paid-row"') >= len(verdict.pairing)
