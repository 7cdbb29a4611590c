"""What a row says as it lies. Any player could read this off, so it never hints at a safe move."""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from validity.engine.finishing import is_premiss
from validity.engine.mat import Row
from validity.engine.squares import CONNECTIVES, glyph
from validity.logic.books import LEMMON
from validity.logic.rules import system
from validity.logic.textbook import Textbook


class RowKind(StrEnum):
    PREMISS = "premiss"
    RULE = "rule"
    UNFINISHED = "unfinished"
    """Whether or not it can still be finished."""


@dataclass(frozen=True)
class RowLabel:
    kind: RowKind
    text: str = ""
    """The formula, or the book's names for the rules that the row pays for."""

    def __str__(self) -> str:
        return f"{self.kind}: {self.text}" if self.text else self.kind


def spelt(row: Row, book: Textbook) -> str:
    """With no brackets, since a proof may put them anywhere."""
    signs = ((glyph(square.face, book), square.face in CONNECTIVES) for square in row)
    return "".join(f" {sign} " if joins else sign for sign, joins in signs)


@lru_cache(maxsize=4096)
def row_label(row: Row, game: int, book: Textbook = LEMMON) -> RowLabel:
    faces, rules = tuple(square.face for square in row), system(game)
    for rule in rules.rules:
        if rule.squares == faces:
            return RowLabel(
                RowKind.RULE, ", ".join(book.paid_for(rule, rules) or [book.name(rule)])
            )
    if is_premiss(faces):
        return RowLabel(RowKind.PREMISS, spelt(row, book))
    return RowLabel(RowKind.UNFINISHED)
