"""A marked provision, in the pieces that a page draws."""

import re
from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import NamedTuple

from plainlang.logic.drafts import Span
from plainlang.logic.marking import STOPS, Marking

_WORD = re.compile(r"\w+(?:['’/.-]\w+)*")


class Piece(NamedTuple):
    start: int
    end: int
    text: str
    kind: str
    """"word", "connective", "aside" for what is left out, or "space" for what is between words."""
    note: str = ""
    """What a connective is taken for, if its words do not say so."""
    letter: str = ""
    """Of the sentence that starts here."""
    lit: bool = False


def pieces(marking: Marking, lit: Collection[Span] = ()) -> Iterator[Piece]:
    text = marking.provision
    letters = dict(zip((each.start for each in marking.passages), marking.letters, strict=True))
    edges = sorted({*letters, *(edge for span in lit for edge in span)})

    def piece(start: int, end: int, kind: str, note: str = "") -> Piece:
        shines = (start, end) in lit or any(low <= start < end <= high for low, high in lit)
        letter = letters.get(start, "") if kind in ("word", "space") else ""
        return Piece(start, end, text[start:end], kind, note, letter, shines)

    def plain(start: int, end: int) -> Iterator[Piece]:
        words = {word.start(): word.end() for word in _WORD.finditer(text, start, end)}
        inner = (edge for edge in edges if start < edge < end)
        for low, high in pairwise(sorted({start, end, *words, *words.values(), *inner})):
            yield piece(low, high, "word" if _WORD.match(text, low, high) else "space")

    done = 0
    for start, end, means in marking.cuts:
        yield from plain(done, start)
        words = " ".join(text[start:end].upper().split())
        if means in STOPS and start == end:
            yield piece(start, end, "connective", means)
        elif means in STOPS or not means:
            yield piece(start, end, "aside")
        else:
            yield piece(start, end, "connective", "" if words == means else means)
        done = end
    yield from plain(done, len(text))
