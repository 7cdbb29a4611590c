"""What the proof editor is drawn from, at a table, in a puzzle or alone."""

import json
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from validity.display.feedback import columns_of
from validity.display.layouts import layout_of
from validity.display.layouts.base import ProofLayout
from validity.display.rule_reference import Entry, reference
from validity.logic.books import LEMMON
from validity.logic.formulas import FALSUM
from validity.logic.rules import Rule, System
from validity.logic.textbook import Textbook


class Key(NamedTuple):
    symbol: str
    name: str
    needs: str = Rule.A


# A premiss may use any light blue square, even in a game that has no rule for it.
KEYS = (
    Key("-", "not"),
    Key(" & ", "and"),
    Key(" v ", "or"),
    Key(" → ", "if then"),
    Key(" ↔ ", "if and only if"),
    Key("(", "open bracket"),
    Key(")", "close bracket"),
    Key("Λ", "all", Rule.UE),
    Key("V", "some", Rule.UE),
    Key("=", "equals", Rule.UE),
)
MAT_LETTERS = "xyzw"
_FACES = {"Λ": "A"}


def keys_in(book: Textbook, falsum: bool = False) -> list[Key]:
    """`KEYS` in the book's signs, and ⊥ if that is wanted and the book has it."""
    keys = []
    for key in KEYS:
        sign = key.symbol.strip()
        own = book.glyphs.get(_FACES.get(sign, sign), sign)
        keys.append(key._replace(symbol=key.symbol.replace(sign, own)))
    if falsum and layout_of(book).has_falsum:
        keys.insert(5, Key(book.show(FALSUM), "contradiction"))
    return keys


@dataclass(frozen=True, slots=True)
class Editor:
    """What `validity/editor/editor.html` is drawn from."""

    text: str
    system: System
    steps: bool
    review_url: str
    draft_key: str
    """What the browser keeps a draft under. Empty where the page's address holds the proof."""
    letters: str = "PQRST"
    """The propositional letters on the keypad."""

    book: Textbook = LEMMON
    next_depth: int | None = None
    """If it is given, an empty line waits under the text, inside so many subproofs."""

    @property
    def layout(self) -> ProofLayout:
        return layout_of(self.book)

    @property
    def columns(self) -> str:
        lines = columns_of(self.text, self.book)
        if lines and self.next_depth is not None:
            place = {"number": len(lines) + 1, "depth": self.next_depth, "opens": False}
            lines.append({**dict.fromkeys(lines[-1], ""), **place})
        return json.dumps(lines)

    @property
    def placeholder(self) -> str:
        letters = MAT_LETTERS if self.system.in_game else "PQ"
        line = self.layout.example.partition("\n")[0]
        return re.sub(r"\b[PQ]\b", lambda letter: letters["PQ".index(letter[0])], line)

    @property
    def keys(self) -> list[Key]:
        """Each `needs` the rule by which the page shows or hides it."""
        needs: dict[str, str] = {Rule.A: self._allowed[0], Rule.UE: self._quantifier_rule}
        keys = keys_in(self.book, falsum=Rule.RAA in self.system.rules)
        return [key._replace(needs=needs[key.needs]) for key in keys if needs[key.needs]]

    @property
    def _allowed(self) -> list[str]:
        return self.book.allowed(self.system)

    @property
    def _quantifier_rule(self) -> str:
        """A problem may allow some of these without UE."""
        rules = (Rule.UE, Rule.UI, Rule.EI, Rule.EE, Rule.ID_I, Rule.ID_E)
        return next(filter(self._allowed.__contains__, map(self.book.name, rules)), "")

    @property
    def letter_keys(self) -> list[str]:
        quantified = self.layout.terms if self._quantifier_rule else ""
        return list(dict.fromkeys(self.letters + quantified))

    @property
    def reference(self) -> list[Entry]:
        return reference(self.system, self.book)

    @property
    def parts(self) -> dict[str, SafeString]:
        return _fixed_parts(self.system, self.letters, self.book)


@lru_cache(maxsize=256)
def _fixed_parts(system: System, letters: str, book: Textbook) -> dict[str, SafeString]:
    """These are most of the editor's page, and the same at every table."""
    editor = Editor("", system, False, "", "", letters, book)
    context = {"editor": editor, "reference": editor.reference}
    return {
        name: render_to_string(f"validity/editor/{editor.layout.name}/{name}.html", context)
        for name in ("lines", "keypad", "reference")
    }
