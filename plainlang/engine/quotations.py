"""Pointing at words of a provision by quoting them, which outlasts edits to the rest of it.

A quotation means the first place where its words stand, whatever their case, spacing or style of
quotation mark. Braces narrow it to a part: `shipment {or} distribution` is that one "or".
"""

import re
from collections.abc import Iterable

from plainlang.logic.drafts import Span

MAX_QUOTATION = 500

_TOKEN = re.compile(r"\w+|\S")
_BRACED = re.compile(r"([^{}]*)\{([^{}]+)\}([^{}]*)")
_PLAIN = str.maketrans("“”‘’–—", "\"\"''--")


def _key(text: str) -> str:
    """Each token follows a space, so that only whole words match, and spaces count them."""
    return "".join(f" {token}" for token in _TOKEN.findall(text)).translate(_PLAIN).casefold()


def places(provision: str, quotations: Iterable[str]) -> list[Span | None]:
    """Where each quotation stands, or None if the provision does not have its words."""
    whole, tokens = _key(provision) + " ", [token.span() for token in _TOKEN.finditer(provision)]

    def find(before: str, words: str, after: str) -> Span | None:
        before, words, after = map(_key, (before, words, after))
        if not words or (at := whole.find(f"{before}{words}{after} ")) < 0:
            return None
        first = whole.count(" ", 0, at) + before.count(" ")
        return tokens[first][0], tokens[first + words.count(" ") - 1][1]

    def place(quotation: str) -> Span | None:
        if found := find("", quotation, ""):
            return found
        bare = quotation.strip("\"“”'‘’")
        braced = _BRACED.fullmatch(bare)
        return find(*braced.groups()) if braced else find("", bare, "")

    return [place(each) for each in quotations]


def quote(provision: str, start: int, end: int) -> str:
    """A quotation of these whole words, with enough around them to tell them from their like."""
    before, after = provision[:start].split(), provision[end:].split()
    words = " ".join(provision[start:end].split())
    quotations = [words]
    for count in (1, 2, 4, 8, 16):
        wider = " ".join([*before[-count:], f"{{{words}}}", *after[:count]])
        quotations += [wider] if len(wider) <= MAX_QUOTATION else []
    found = zip(quotations, places(provision, quotations), strict=True)
    return next((quotation for quotation, span in found if span == (start, end)), quotations[-1])
