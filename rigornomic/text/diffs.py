"""What changed between two texts, word by word."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from enum import StrEnum
from itertools import groupby

_PARAGRAPHS = re.compile(r"[^\n]*\n+|[^\n]+")
_SENTENCES = re.compile(r"[^.!?\n]*[.!?\n]+\s*|[^.!?\n]+")
_WORDS = re.compile(r"\w+\s?|\s+|[^\w\s]\s?")
# difflib is cubic at worst. Past this many steps, what is left is shown as replaced whole.
_BUDGET = 1_000_000


class Change(StrEnum):
    KEPT = "kept"
    REMOVED = "removed"
    ADDED = "added"


@dataclass(frozen=True)
class Piece:
    change: Change
    text: str


def diff(old: str, new: str) -> list[Piece]:
    """Without the added pieces it spells `old`, and without the removed ones `new`."""
    pieces = _Comparison().pieces(old, new, (_PARAGRAPHS, _SENTENCES, _WORDS))
    return [
        Piece(change, "".join(piece.text for piece in run))
        for change, run in groupby((each for each in pieces if each.text), lambda p: p.change)
    ]


class _Comparison:
    def __init__(self) -> None:
        self.budget = _BUDGET

    def pieces(self, old: str, new: str, units: tuple[re.Pattern[str], ...]) -> Iterator[Piece]:
        """Match the largest units first, then smaller ones within what is left."""
        if not (old and new and units):
            yield Piece(Change.REMOVED, old)
            yield Piece(Change.ADDED, new)
            return
        before, after = units[0].findall(old), units[0].findall(new)
        i = j = 0
        for a, b, size in [*self.matches(before, after), (len(before), len(after), 0)]:
            yield from self.pieces("".join(before[i:a]), "".join(after[j:b]), units[1:])
            yield Piece(Change.KEPT, "".join(before[a : a + size]))
            i, j = a + size, b + size

    def matches(self, before: list[str], after: list[str]) -> list[tuple[int, int, int]]:
        """The common ends, and between them difflib's longest matches while the budget lasts."""
        shorter = min(len(before), len(after))
        head = next((n for n in range(shorter) if before[n] != after[n]), shorter)
        tail = next((n for n in range(shorter - head) if before[~n] != after[~n]), shorter - head)
        i_end, j_end = len(before) - tail, len(after) - tail
        found = [(0, 0, head), (i_end, j_end, tail)]
        matcher, counts = SequenceMatcher(None, before, after, autojunk=False), Counter(after)
        gaps = [(head, i_end, head, j_end)]
        while gaps:
            i, i_end, j, j_end = gaps.pop()
            steps = sum(counts[unit] + 1 for unit in before[i:i_end])
            if i < i_end and j < j_end and steps <= self.budget:
                self.budget -= steps
                a, b, size = matcher.find_longest_match(i, i_end, j, j_end)
                if size:
                    found.append((a, b, size))
                    gaps += [(i, a, j, b), (a + size, i_end, b + size, j_end)]
        return sorted(match for match in found if match[2])
