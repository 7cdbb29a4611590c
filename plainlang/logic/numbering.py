"""Finds a provision's numbered lists, and tells their labels from cross-references."""

import re
from dataclasses import dataclass, field

_LABEL = re.compile(
    r"\((?P<round>[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5}|\d{1,3})\)"
    r"|^[ \t]*(?:(?P<bare>\d{1,3}|[a-z])[.)]|(?P<bullet>[•*–-]))(?=\s)",
    re.M,
)
_REFERS = re.compile(
    r"(?:(?:section|paragraph|clause|article|rule|part|item|division)s?\s+|§\s*|\w)\Z", re.I
)
_CONTINUES = re.compile(r",?\s?(?:(?:and|or|to|through)\s)?")
_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = [tens + units for tens in ("", "x") for units in _UNITS]
_MAX_DEPTH = 6


@dataclass
class Item:
    start: int
    body: int
    """Where its label ends."""
    label: str
    end: int
    """Where the next item of its list, or of an outer one, starts."""


@dataclass
class _Level:
    series: list[str]
    items: list[Item] = field(default_factory=list)

    def is_followed_by(self, label: str) -> bool:
        if len(self.series) == 1:
            return label == self.series[0]
        return self.series[self.series.index(self.items[-1].label) + 1 :][:1] == [label]


def _series(label: str) -> list[str]:
    if label.isdigit():
        return [str(number) for number in range(int(label), 1000)] + [""]
    if not label.isalpha():
        return [label]
    roman = label.lower() == "i" or len(label) > 1
    series = _ROMAN[1:] if roman else list("abcdefghijklmnopqrstuvwxyz")
    series = [each.upper() for each in series] if label.isupper() else series
    return series if label in series else [label, ""]


def _starts_clause(text: str, at: int) -> bool:
    return text[max(0, at - 12) : at].rstrip(" \t")[-1:] in "\n.;:—–)"


def lists_in(text: str) -> list[list[Item]]:
    """In the order in which they start. A label may stand alone, as that of a subsection does."""
    levels: list[_Level] = []
    found: list[list[Item]] = []
    reference = None
    for match in _LABEL.finditer(text):
        start, end = match.span()
        follows = reference is not None and _CONTINUES.fullmatch(text, reference, start)
        if match["round"] and (follows or _REFERS.search(text[max(0, start - 16) : start])):
            reference = end
            continue
        label = match["round"] or match["bare"] or match["bullet"]
        label = str(int(label)) if label.isdigit() else label
        depth = max((n for n, each in enumerate(levels) if each.is_followed_by(label)), default=-1)
        if depth >= 0:
            for level in levels[depth:]:
                level.items[-1].end = start
            del levels[depth + 1 :]
        elif label in ("a", "A", "i", "I", "1") or _starts_clause(text, start):
            # A second list of one style follows the first, and is not inside it.
            series = _series(label)
            twin = next((n for n, each in enumerate(levels) if each.series == series), _MAX_DEPTH)
            for level in levels[twin:]:
                level.items[-1].end = start
            levels[twin:] = [_Level(series)]
            found.append(levels[-1].items)
        else:
            continue
        levels[-1].items.append(Item(start, end, label, len(text)))
    # In "one (1) month", nothing is numbered.
    return [items for items in found if len(items) > 1 or _starts_clause(text, items[0].start)]
