"""A task as its stage's file gives it, read for one textbook.

| In | Write | For |
|---|---|---|
| Prose | `{MPP}`, `` `x -> y` ``, `[-> e]` | The book's name for a rule, a formula, squares |
| A proof | `x -> y A; x A; ?y 1,2 MPP` | Its lines. The task is about the last, or the one with ? |
| A mat | `x -> y, x / -> / e y` | The Necessary rows, the Possible rows, what is available |

A table named for a layout, such as `nested`, replaces other keys in books that have that layout.
There a proof is a sketch for `Nested.spelt_out`, and prose may name any `FitchRule`.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from validity.display.board import Board
from validity.display.feedback import annotated
from validity.display.layouts.nested import Nested
from validity.display.remarks import lone_board
from validity.display.worked_proofs import WorkedProof, drawn_formula
from validity.engine.mat import Mat, Row
from validity.engine.squares import glyph, in_order, read_squares
from validity.logic.books import LEMMON
from validity.logic.fitch.book import FitchBook
from validity.logic.fitch.rules import FitchRule
from validity.logic.formulas import FALSUM, Formula
from validity.logic.rules import Rule, System, system
from validity.logic.textbook import Textbook
from validity.templatetags.squares import squares

_MARKUP = re.compile(r"\{(\w+)\}|`([^`]+)`|\[([^]]+)\]|([^{`[]+)")


def for_book(table: Mapping[str, Any], book: Textbook) -> dict[str, Any]:
    return {**table, **table.get(book.layout, {})}


def formula_in(text: str) -> Formula:
    return FALSUM if text == "⊥" else LEMMON.read_formula(text, in_game=True)


def _rule_name(key: str, book: Textbook) -> str:
    if key in Rule.__members__:
        return book.name(Rule[key])
    assert isinstance(book, FitchBook), key
    return book.rules[FitchRule[key]]


def plain_prose(text: str, book: Textbook) -> str:
    """For a page that has no style sheet for squares."""

    def worded(part: re.Match[str]) -> str:
        rule, formula, row, words = part.groups()
        if row:
            return "“{}”".format("\xa0".join(glyph(face, book) for face in row.split()))
        if formula:
            return book.show(formula_in(formula)).replace(" ", "\xa0")
        return _rule_name(rule, book) if rule else words

    return _MARKUP.sub(worded, text)


def drawn_row(row: Row | str, book: Textbook) -> SafeString:
    return format_html('<span class="inline">{}</span>', squares(row, None, book))


@dataclass(frozen=True, eq=False)
class Entry:
    """A task's content. Nothing is checked or searched until its page asks."""

    keys: Mapping[str, Any]
    """Its own, over those of its level and its stage."""
    book: Textbook
    ideas: Mapping[Rule, str]
    """The level that teaches each rule, among those up to its own."""

    def prose(self, text: str) -> SafeString:
        def drawn(part: re.Match[str]) -> str:
            _, formula, row, _ = part.groups()
            if row:
                return drawn_row(" ".join(row.split()), self.book)
            if formula:
                return drawn_formula(formula_in(formula), self.book)
            return escape(plain_prose(part[0], self.book))

        return mark_safe(_MARKUP.sub(drawn, text))

    def ask(self, otherwise: str) -> SafeString:
        return self.prose(self.keys.get("ask", otherwise))

    @property
    def says(self) -> SafeString:
        """Its level's idea, in a sentence."""
        return self.prose(self.keys["says"])

    @property
    def game(self) -> int:
        return int(self.keys["game"])

    @property
    def system(self) -> System:
        """For a proof by itself."""
        return system(self.game, self.book.loose)

    @property
    def table_system(self) -> System:
        """For a mat. It is that of a coached game, which is the same in every book."""
        return system(self.game, no_padding=True)

    @cached_property
    def mat(self) -> Mat:
        *sections, available = self.keys["mat"].split("/")
        rows = (tuple(filter(None, map(read_squares, each.split(",")))) for each in sections)
        necessary, possible = rows
        return Mat(in_order(read_squares(available)), necessary, possible)

    def board(self, picking: bool = False) -> Board:
        return lone_board(self.game, self.mat, picking=picking, no_padding=True, book=self.book)

    @cached_property
    def _sketch(self) -> list[str]:
        return str(self.keys["proof"]).split("; ")

    @cached_property
    def proof(self) -> WorkedProof:
        lines = [line.replace("?", "") for line in self._sketch]
        if " :" in lines[0]:
            text = Nested(self.book).spelt_out("; ".join(lines), in_game=True)
        else:
            numbered = "\n".join(f"({number}) {line}" for number, line in enumerate(lines, 1))
            lemmons = WorkedProof(annotated(numbered, self.system), self.system, LEMMON)
            text = self.book.write_at_table(lemmons.report.lines)
        return WorkedProof(text, self.system, self.book)

    @cached_property
    def at(self) -> int:
        """The line that the task is about. A book may order the sketch's lines its own way."""
        marked = next((n for n, line in enumerate(self._sketch, 1) if "?" in line), None)
        if marked is None or " :" in self._sketch[0]:
            return marked or len(self.proof.lines)
        typed = re.sub(r"^\?|( [0-9,]+)? \S+$", "", self._sketch[marked - 1])
        alike = [n for n, line in enumerate(self.proof.lines, 1) if line.read == formula_in(typed)]
        return alike[0]

    @property
    def rule_name(self) -> str:
        return self.proof.rule_at(self.at)
