import pytest

from validity.engine import play
from validity.engine.lines import read_action
from validity.logic.books import BOOKS
from validity.search import flub_warnings

DEAL = "- & v -> -> x x x y y y i i e"


def warning(lines, deal=DEAL, book="lemmon"):
    *played, last = f"0 deal {deal} / {lines}".split(" / ")
    state = play.start(2, 2, book=BOOKS[book])
    for line in played:
        state = play.evolve(state, play.decide(state, read_action(line)))
    return flub_warnings.flub_warning(state, read_action(last))


@pytest.mark.parametrize("book", BOOKS)
@pytest.mark.parametrize(
    ("lines", "deal", "words"),
    [
        ("1 necessary -> / 2 necessary 1 right i", DEAL, "Your move completes a proof of ⊢"),
        ("1 necessary e / 2 necessary 1 right i", DEAL, "possible, so a challenge would beat you"),
        ("1 necessary -> / 2 necessary 1 right i / 1 necessary y", DEAL, "last move completed"),
        ("1 necessary e / 2 necessary 1 right i / 1 reject y", DEAL, "even before your move"),
        ("1 reject x", "x y", "No proof can be made from these squares"),
        ("1 necessary i / 2 reject x", "-> -> x x i", "No move is safe now"),
    ],
)
def test_each_kind_of_flub_is_named(lines, deal, words, book):
    assert words in warning(lines, deal, book)


def test_a_safe_move_has_no_warning():
    assert warning("1 necessary i") == ""


def test_nothing_is_said_when_the_search_cannot_tell(monkeypatch):
    monkeypatch.setattr(flub_warnings, "SECONDS", 0)
    assert warning("1 necessary -> / 2 necessary 1 right i", f"{DEAL} w w") == ""
