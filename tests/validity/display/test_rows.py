"""A row's label, against the referee's reading and the search's."""

from itertools import product
from random import Random

import pytest

from validity.display.rows import RowKind, row_label
from validity.engine.finishing import as_premiss
from validity.engine.squares import read_squares
from validity.logic.books import BOOKS, LEMMON
from validity.logic.rules import Rule, system
from validity.search.bases.readings import is_wff

FACES = ["-", "&", "v", "->", "<-", "<->", "x", "y", "x'", "i", "e", "A", "V", "=", "F"]
PARTS = ["x", "y", "- x", "F x", "F x'", "G x y", "x = y", "x' = y", "A x F x", "V y G x y"]
PARTS += ["A x", "V y", "-", "A x - x = x"]


def label(text, game=8, book=LEMMON):
    return row_label(read_squares(text), game, book)


def some_rows():
    yield from (" ".join(row) for size in (1, 2) for row in product(FACES, repeat=size))
    chance = Random(0)
    for _ in range(600):
        row = []
        for _ in range(chance.randint(1, 3)):
            row += [*chance.choice(PARTS).split(), chance.choice(["&", "v", "->", "<->", "x"])]
        yield " ".join(row[: -1 if chance.random() < 0.9 else None])


def test_a_row_is_a_premiss_just_when_the_referee_would_add_nothing_to_it():
    premisses = 0
    for text in some_rows():
        is_premiss = label(text).kind is RowKind.PREMISS
        assert is_premiss == (() in as_premiss(tuple(text.split()))), text
        if "'" not in text:
            compact = text.replace("<->", "#").replace("->", ">").replace("<-", "<")
            assert is_premiss == is_wff(compact.replace(" ", "")), text
        premisses += is_premiss
    assert premisses > 100


@pytest.mark.parametrize("book", BOOKS.values(), ids=BOOKS)
def test_a_row_is_a_rule_just_when_the_game_has_it(book):
    for game, faces in product(range(1, 9), product(FACES, repeat=2)):
        paid = [rule for rule in Rule if rule.squares == faces and rule in system(game).rules]
        found = label(" ".join(faces), game, book)
        assert (found.kind is RowKind.RULE) == bool(paid)
        if paid:
            assert set(found.text.split(", ")) <= set(book.allowed(system(game)))


@pytest.mark.parametrize(
    ("row", "book", "words"),
    [
        ("x -> - y", "lemmon", "premiss: x → −y"),
        ("?dark=p & y", "lemmon", "premiss: p & y"),
        ("-> i", "lemmon", "rule: CP"),
        ("?light=<- e", "lemmon", "rule: MTT"),
        ("-> i", "forallx", "rule: →I, ↔I"),
        ("F x", "lemmon", "unfinished"),
        # Calling this one hopeless would point out a flub.
        ("& &", "lemmon", "unfinished"),
    ],
)
def test_the_words(row, book, words):
    assert str(label(row, book=BOOKS[book])) == words
