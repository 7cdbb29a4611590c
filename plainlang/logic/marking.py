"""A provision with its connectives marked, and the sentences and draft that follow."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from games.engine.refusals import Malformed
from plainlang.logic.drafts import Span
from plainlang.logic.statements import LETTERS, Sentences

LEFT_OUT = ""
STOPS = (",", ";", ".")
"""The weakest first."""
JOINERS = ("AND", "OR", "AND/OR")
DENIALS = ("NOT", "NEITHER")
"""Prose puts these inside a sentence, and a draft before it."""

_LOOSE = " \t\r\n\u00a0,;:.—–-"
_WORD = re.compile(r"\w")
_CONTRACTED = {"can": "can", "ca": "can", "wo": "will", "sha": "shall"}


class Cut(NamedTuple):
    """Words that belong to no sentence. One that the prose only implies has no length."""

    start: int
    end: int
    means: str
    """A connective, one of `STOPS`, or `LEFT_OUT`."""

    @property
    def divides(self) -> bool:
        return self.means not in (LEFT_OUT, *DENIALS)


class Group(NamedTuple):
    """A list, or one item of it, which the numbering holds together."""

    start: int
    end: int
    name: str
    stem: Span = (0, 0)
    """The words before a list that each of its items continues."""


class Passage(NamedTuple):
    start: int
    end: int
    text: str
    """The provision's words, without those that are cut from it."""
    denials: tuple[Cut, ...]

    @property
    def key(self) -> str:
        return f"{self.start} {self.text}"


class TracedDraft(NamedTuple):
    """A draft's text, which knows where in the provision each of its words came from."""

    text: str
    sources: tuple[tuple[Span, Span], ...]
    """Each place in the text, with the place in the provision that it came from."""
    groups: tuple[Group, ...]
    """Those that gave it a pair of brackets."""

    def in_prose(self, spans: Iterable[Span]) -> list[Span]:
        asked = list(spans)
        return [
            prose
            for (start, end), prose in self.sources
            if any(start < high and low < end for low, high in asked)
        ]


@dataclass(frozen=True)
class Marking:
    provision: str
    cuts: tuple[Cut, ...] = ()
    """In order, and apart."""
    doubts: tuple[Cut, ...] = ()
    """Cuts that might be right. Until one is made, its words stay in their sentence."""
    groups: tuple[Group, ...] = ()
    uses_numbering: bool = True
    wordings: Mapping[str, str] = field(default_factory=dict)
    """By a passage's key."""
    given: Sentences | None = None
    """Sentences that someone else has fixed. Each passage then stands for one of them."""

    @cached_property
    def passages(self) -> tuple[Passage, ...]:
        found, start, inner = [], 0, list[Cut]()
        for cut in (*self.cuts, Cut(len(self.provision), len(self.provision), ".")):
            if not cut.divides:
                inner.append(cut)
                continue
            if passage := self._passage(start, cut.start, inner):
                found.append(passage)
            start, inner = cut.end, []
        return tuple(found)

    @cached_property
    def _stems(self) -> dict[int, str]:
        """By where the words of each item that continues one start."""
        unused = {cut[:2] for cut in self.cuts if cut.means == LEFT_OUT}
        return {
            word.start(): self.provision[slice(*group.stem)]
            for group in self.groups
            if group.stem in unused and (word := _WORD.search(self.provision, group.start))
        }

    def _passage(self, start: int, end: int, inner: list[Cut]) -> Passage | None:
        edges = [start, *(edge for cut in inner for edge in cut[:2]), end]
        kept = [
            span for span in zip(edges[::2], edges[1::2], strict=True) if self._has_words(*span)
        ]
        if not kept:
            return None
        first, last = (self.provision[slice(*span)] for span in (kept[0], kept[-1]))
        start = kept[0][1] - len(first.lstrip(_LOOSE))
        end = kept[-1][0] + len(last.rstrip(_LOOSE))
        parts = [self._stems.get(start, "")]
        for low, high in kept:
            part = self.provision[max(low, start) : min(high, end)]
            if self.provision[high : high + 3].lower() in ("n't", "n’t"):
                head, space, verb = part.rpartition(" ")
                part = head + space + _CONTRACTED.get(verb.lower(), verb)
            parts.append(part)
        denials = tuple(cut for cut in inner if cut.means in DENIALS)
        return Passage(start, end, " ".join(" ".join(parts).split()), denials)

    def _has_words(self, start: int, end: int) -> bool:
        return _WORD.search(self.provision, start, end) is not None

    def wording(self, passage: Passage) -> str:
        chosen = self.wordings.get(passage.key)
        if self.given is None:
            return chosen or passage.text
        if chosen and chosen in self.given.values():
            return chosen
        return max(self.given.values(), key=lambda text: _likeness(text, passage.text))

    @cached_property
    def _lettered(self) -> tuple[Sentences, tuple[str, ...]]:
        sentences = dict(self.given or {})
        known = {text.casefold(): letter for letter, text in sentences.items()}
        letters = []
        for text in map(self.wording, self.passages):
            if text.casefold() not in known and len(sentences) < len(LETTERS):
                known[text.casefold()] = LETTERS[len(sentences)]
                sentences[known[text.casefold()]] = text
            letters.append(known.get(text.casefold(), ""))
        return sentences, tuple(letters)

    @property
    def sentences(self) -> Sentences:
        """Passages that are worded alike are one. Those past the last letter are not here."""
        return self._lettered[0]

    @property
    def letters(self) -> tuple[str, ...]:
        """Each passage's, or "" if the letters have run out."""
        return self._lettered[1]

    @cached_property
    def open_doubts(self) -> tuple[Cut, ...]:
        """A denial matters only before a joiner, and a “which” only after one."""
        dividers = [cut for cut in self.cuts if cut.divides]

        def matters(doubt: Cut) -> bool:
            at = bisect_left(dividers, doubt)
            if doubt.means in DENIALS:
                return any(cut.means in (*JOINERS, "NOR") for cut in dividers[at : at + 1])
            if self.provision[doubt.start : doubt.end].lower() in ("which", "who"):
                return at > 0 and dividers[at - 1].means in JOINERS
            return True

        return tuple(filter(matters, self.doubts))

    def around(self, cut: Cut) -> tuple[str, str, str]:
        """A few words before it, its own, and a few after."""
        before = self.provision[max(0, cut.start - 100) : cut.start]
        after = self.provision[cut.end : cut.end + 100]
        return (
            " ".join(re.split(r"\s+", before)[-5:]),
            self.provision[cut.start : cut.end],
            " ".join(re.split(r"\s+", after)[:5]),
        )

    def without(self, start: int, end: int) -> "Marking":
        """These words are part of a sentence, and no longer in doubt."""

        def apart(cuts: tuple[Cut, ...]) -> tuple[Cut, ...]:
            return tuple(
                cut
                for cut in cuts
                if cut[:2] != (start, end) and not (cut.start < end and start < cut.end)
            )

        return replace(self, cuts=apart(self.cuts), doubts=apart(self.doubts))

    def with_cut(self, cut: Cut) -> "Marking":
        """A THEN that has no IF gets one, at the start of its sentence of prose."""
        rest = self.without(cut.start, cut.end)
        marking = replace(rest, cuts=tuple(sorted((*rest.cuts, cut))))
        earlier = [each for each in rest.cuts if each < cut]
        stop = max((each.end for each in earlier if each.means == "."), default=0)
        first = next((each for each in marking.passages if stop <= each.start < cut.start), None)
        has_if = any("IF" in each.means.split() for each in earlier if each.start >= stop)
        if cut.means != "THEN" or has_if or first is None:
            return marking
        start = min([first.start, *(denial.start for denial in first.denials)])
        return marking.with_cut(Cut(start, start, "IF"))

    def _terms(self) -> Iterator[Cut]:
        """Sentences, by their letters, and what divides them."""
        lettered = zip(self.passages, self.letters, strict=True)
        parts: list[tuple[Cut, tuple[Cut, ...]]] = [(cut, ()) for cut in self.cuts if cut.divides]
        parts += [(Cut(each.start, each.end, letter), each.denials) for each, letter in lettered]
        for term, denials in sorted(parts):
            yield from denials
            yield term

    @cached_property
    def draft(self) -> TracedDraft:
        if "" in self.letters:
            raise Malformed(
                f"There can be at most {len(LETTERS)} different sentences. Join some, leave some "
                "out, or take the provision a part at a time."
            )
        terms = list(self._terms())
        brackets = self._brackets(terms) if self.uses_numbering else {}
        opens, closes = (Counter(pair[side] for pair in brackets) for side in (0, 1))
        text, stop, ended, depth = "", "", False, 0
        sources: list[tuple[Span, Span]] = []
        for index, term in enumerate(terms):
            if term.means in STOPS:
                stop = max(stop, term.means, key=("", *STOPS).index)
                continue
            listed = term.means in JOINERS and depth > 0
            depth += opens[index] - closes[index]
            text += (stop if ended and not listed else "") + " " * bool(text)
            text += "(" * opens[index]
            sources.append(((len(text), len(text) + len(term.means)), (term.start, term.end)))
            text += term.means + ")" * closes[index]
            ended = term.means.islower()
            stop = "," if ended and self.provision.startswith(",", term.end) else ""
        return TracedDraft(text + "." * ended, tuple(sources), tuple(brackets.values()))

    def _brackets(self, terms: list[Cut]) -> dict[Span, Group]:
        """By the indexes of the first and last terms that each pair encloses."""
        brackets: dict[Span, Group] = {}
        # A denial comes before its sentence, though its words are further on.
        starts = [*accumulate((term.start for term in reversed(terms)), min)][::-1]
        for group in self.groups:
            inside = range(bisect_left(starts, group.start), bisect_left(starts, group.end))
            letters = [n for n in inside if terms[n].means.islower()]
            if len(letters) + sum(terms[n].means in DENIALS for n in inside) < 2 or not letters:
                continue
            low = next(n for n in inside if terms[n].means not in (*STOPS, *JOINERS, "THEN"))
            if all(term.means != "." for term in terms[low : letters[-1]]):
                brackets.setdefault((low, letters[-1]), group)
        return brackets


def _likeness(one: str, other: str) -> float:
    first, second = ({word[:5] for word in re.findall(r"\w+", t.casefold())} for t in (one, other))
    return len(first & second) / (len(first | second) or 1)
