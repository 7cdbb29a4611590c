"""A finished proof, drawn in its book, and as it is copied."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.engine.refusals import Malformed
from validity.display.layouts import layout_of
from validity.display.layouts.base import Shown
from validity.logic.books import LEMMON
from validity.logic.textbook import Textbook

_ByLine = tuple[tuple[int, str], ...]


def drawn_proof(
    text: str,
    book: Textbook = LEMMON,
    faults: Mapping[int, str] | None = None,
    notes: Mapping[int, str] | None = None,
    copy: bool = True,
) -> SafeString:
    """Lines are counted from 1 as they come. A fault with no words only marks its line."""
    return _drawn(text, book, tuple((faults or {}).items()), tuple((notes or {}).items()), copy)


@lru_cache(maxsize=64)
def _drawn(text: str, book: Textbook, faults: _ByLine, notes: _ByLine, copy: bool) -> SafeString:
    """A table draws the same proof for every seat."""
    try:
        lines = layout_of(book).shown(text)
    except Malformed:
        return format_html("<pre>{}</pre>", text)
    return drawn_lines(lines, book, faults, notes, copy)


def drawn_lines(
    lines: Sequence[Shown],
    book: Textbook,
    faults: _ByLine = (),
    notes: _ByLine = (),
    copy: bool = False,
) -> SafeString:
    """They need not make a proof."""
    if not lines:
        return SafeString("")
    layout = layout_of(book)
    wrong, noted = dict(faults), dict(notes)
    rows = [
        line._asdict()
        | {
            "spoken": book.speak(line.read) if line.read else "",
            "bars": range(min(line.depth, len(lines)) + 1),
            "ruled": line.opens or (line.given and not (after and after.given and not after.opens)),
            "wrong": place in wrong,
            "said": wrong.get(place) or noted.get(place, ""),
        }
        for place, (line, after) in enumerate(zip(lines, [*lines[1:], None], strict=True), start=1)
    ]
    context = {"lines": rows, "layout": f"validity/proofs/{layout.name}.html"}
    if copy:
        context |= {"text": layout.as_text(lines), "latex": layout.as_latex(lines)}
    return render_to_string("validity/proofs/drawn.html", context)


def copies(text: str, book: Textbook) -> dict[str, str]:
    """A proof that is too long to be laid out is copied as it is."""
    layout = layout_of(book)
    try:
        lines = layout.shown(text)
    except Malformed:
        return {"text": text, "latex": ""}
    return {"text": layout.as_text(lines), "latex": layout.as_latex(lines)}
