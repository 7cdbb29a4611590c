"""A match as a file that a person can read and type.

`Other reading:` may repeat. So may `Ambiguous:`, which quotes words of the provision in the way
that `plainlang.engine.quotations` describes.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import compress

from games.engine.normalising import normalised
from games.engine.refusals import Malformed, Refusal
from plainlang.engine.matches import Difficulty, Match
from plainlang.engine.quotations import MAX_QUOTATION, places
from plainlang.logic.form import read_norm
from plainlang.logic.notation import MAX_CHARACTERS, Unreadable
from plainlang.logic.statements import LETTERS, Sentences, Statement
from plainlang.logic.writing import to_notation, to_words

MAX_TEXT = 50_000
MAX_FILE = 300_000
"""Characters in a file with a provision, each of whose lines is set off by a bar."""
MAX_TITLE = 100
MAX_SENTENCE = 1_000
MAX_CITATION = 500
MAX_NOTE = 5_000
MIN_SENTENCES = 3
MAX_OTHER_READINGS = 12
MAX_AMBIGUOUS = 50

_LIMITS = {
    "Title": MAX_TITLE,
    "Difficulty": MAX_TITLE,
    "Citation": MAX_CITATION,
    "Note": MAX_NOTE,
    "Norm": MAX_CHARACTERS,
    "Other reading": MAX_CHARACTERS,
    "Ambiguous": MAX_QUOTATION,
    "Provision": MAX_TEXT,
}
_REPEATS = {"Other reading": MAX_OTHER_READINGS, "Ambiguous": MAX_AMBIGUOUS}
_FIELD = re.compile(
    r"(?:(title|difficulty|citation|note|norm|provision)"
    r"|(?:(ambiguous)(?: words?)?|other[\s_-]*readings?)(?: ?\d{1,2})?)\s*[:：]",
    re.I,
)
_PROVISION = re.compile(r"provision\s*[:：]", re.I)
_LETTER = re.compile(r"[(\[]?([a-zA-Z])(?:\s*(?:[)\]]\.?|[:：=]|\.(?!\w\.))|\t|\s+[-–—]\s)")
_SKIPPED = re.compile(r"#.*|[-=_*]+|sentences\s*:?", re.I)
_INVISIBLE = re.compile("[\ufeff\u200b]")


def tidy(text: str) -> str:
    """Text as a match holds it: one paragraph, single-spaced."""
    visible = _INVISIBLE.sub("", " ".join(text.split()))
    printable = "".join(c for c in visible if unicodedata.category(c) not in ("Cc", "Cs"))
    return " ".join(normalised("NFC", printable).split())


def tidy_lines(text: str) -> str:
    """A note as a match holds it: each line tidy, and its breaks kept."""
    return "\n".join(map(tidy, text.splitlines())).strip()


@dataclass(frozen=True)
class _Line:
    number: int
    indent: int
    text: str
    label: str | None
    """A field's name or a sentence's letter, if the line starts like one."""
    rest: str
    typed: str
    """The line after its indent, untidied."""


@dataclass
class _Item:
    """A field or a sentence, with the lines that continue it."""

    start: _Line
    more: list[_Line] = field(default_factory=list)

    @property
    def barred(self) -> bool:
        """Whether it is prose that keeps its lines, each on a line that starts with a bar."""
        bars = all(line.typed.startswith("|") for line in self.more)
        return self.start.label in ("Note", "Provision") and not self.start.rest and bars

    @property
    def text(self) -> str:
        if self.barred:
            return "\n".join(line.typed[1:].removeprefix(" ") for line in self.more).strip()
        return " ".join([self.start.rest, *(line.text for line in self.more)]).strip()

    @property
    def may_wrap(self) -> bool:
        """Whether a line below could be more of its prose, even one that starts like a field."""
        after_bar = self.more and self.more[-1].typed.startswith("|")
        return not after_bar and self.start.label not in ("Norm", *_REPEATS)

    def fault(self, reason: object, position: int = 0) -> Malformed:
        number, end = self.start.number, len(self.start.rest) or -1
        for line in self.more:
            if position > end:
                number = line.number
            end += len(line.text) + 1
        return Malformed(f"Line {number}: {reason}")


def _lines(text: str) -> Iterator[_Line]:
    for number, raw in enumerate(re.split(r"\r\n?|\n", _INVISIBLE.sub("", text)), 1):
        if "\0" in raw:
            raise Malformed(f"Line {number}: This is not plain text. Save the file as UTF-8.")
        bare = raw.lstrip()
        label, rest = None, bare
        if found := _FIELD.match(bare):
            name = (found[1] or found[2] or "").capitalize()
            label, rest = name if name in _LIMITS else "Other reading", bare[found.end() :]
        elif found := _LETTER.match(bare):
            label, rest = found[1].lower(), bare[found.end() :]
        if tidy(bare):
            yield _Line(number, len(raw) - len(bare), tidy(bare), label, tidy(rest), bare)


def _items(text: str) -> tuple[dict[str, _Item], dict[str, list[_Item]]]:
    """Those that are given once, and those that may repeat."""
    lines = list(_lines(text))
    margin = min((line.indent for line in lines if line.label), default=0)
    at_margin = {line.label for line in lines if line.indent == margin}
    items: dict[str, _Item] = {}
    repeats: dict[str, list[_Item]] = {label: [] for label in _REPEATS}
    last: _Item | None = None
    for line in lines:
        # A stray space must not fold a sentence or a field into the one above it.
        next_letter = next((letter for letter in LETTERS if letter not in items), None)
        wanted = {*_LIMITS, next_letter} - at_margin - items.keys()
        wanted -= {None, "Provision", "Ambiguous"}
        if last and not last.may_wrap:
            wanted |= _REPEATS.keys()
        if last and line.indent > last.start.indent and line.label not in wanted:
            last.more.append(line)
        elif line.label in repeats:
            repeats[line.label].append(last := _Item(line))
            if len(repeats[line.label]) > (most := _REPEATS[line.label]):
                raise last.fault(f"A match can have at most {most} “{line.label}:” lines.")
        elif line.label in items:
            first = items[line.label].start.number
            raise _Item(line).fault(f"“{line.label}” is already given on line {first}.")
        elif line.label:
            last = items[line.label] = _Item(line)
        elif last and not _SKIPPED.fullmatch(line.text):
            raise _Item(line).fault(
                f"“{line.text[:40]}” starts with neither a letter, such as “a.”, nor one of "
                f"{', '.join(f'“{name}:”' for name in _LIMITS)}. "
                "To continue the line above, start with two spaces."
            )
    repeated = [(label, item) for label, alike in repeats.items() for item in alike]
    for label, item in [*items.items(), *repeated]:
        if len(item.text) > (limit := _LIMITS.get(label, MAX_SENTENCE)):
            raise item.fault(f"“{label}” is over {limit:,} characters long.")
    return items, {label: [each for each in repeats[label] if each.text] for label in repeats}


def _sentences(items: dict[str, _Item]) -> Sentences:
    lettered = {label: item for label, item in sorted(items.items()) if label not in _LIMITS}
    for letter, item in lettered.items():
        if letter not in LETTERS:
            raise item.fault("No sentence is lettered v, since v means OR. Go from u to w.")
        if not item.text:
            raise item.fault(f"Sentence {letter} is empty.")
    if len(lettered) < MIN_SENTENCES:
        raise Malformed(
            f"A match needs {MIN_SENTENCES} to {len(LETTERS)} sentences, and this file has "
            f"{len(lettered)}. Give each a line, such as “a. you have a library card”."
        )
    return {letter: item.text for letter, item in lettered.items()}


def _statement(item: _Item, sentences: Sentences) -> Statement:
    try:
        return read_norm(item.text, sentences)
    except Refusal as refusal:
        position = refusal.position if isinstance(refusal, Unreadable) else 0
        raise item.fault(refusal, position) from refusal


def _difficulty(item: _Item) -> Difficulty:
    try:
        return Difficulty(item.text.lower().rstrip("."))
    except ValueError:
        raise item.fault(f"The difficulty must be one of {', '.join(Difficulty)}.") from None


def _ambiguous(items: list[_Item], provision: str) -> tuple[str, ...]:
    """Without a provision there is nothing to check them by: it may be kept elsewhere."""
    quotations = tuple(item.text for item in items)
    if provision and quotations:
        for item, place in zip(items, places(provision, quotations), strict=True):
            if place is None:
                raise item.fault(
                    f"The provision does not have the words “{item.text[:60]}”. "
                    "Copy whole words from it, with their punctuation."
                )
    return quotations


def read_match(text: str) -> Match:
    """Raises `Malformed`, naming the line where there is one. Letters are kept as written."""
    if len(text) > (limit := MAX_FILE if _PROVISION.search(text) else MAX_TEXT):
        raise Malformed(f"A match file can have at most {limit:,} characters.")
    items, repeats = _items(text)
    given = {label: item for label, item in items.items() if item.text}
    for name in ("Title", "Norm"):
        if name not in items:
            raise Malformed(f"This file has no line that starts with “{name}:”.")
        if name not in given:
            raise items[name].fault(f"Nothing follows “{name}:”.")
    sentences = _sentences(items)
    difficulty = given.get("Difficulty")
    provision = given["Provision"].text if "Provision" in given else ""
    match = Match(
        title=given["Title"].text,
        sentences=sentences,
        norm=_statement(given["Norm"], sentences),
        difficulty=_difficulty(difficulty) if difficulty else Difficulty.MEDIUM,
        citation=given["Citation"].text if "Citation" in given else "",
        note=tidy_lines(given["Note"].text) if "Note" in given else "",
        ambiguous=_ambiguous(repeats["Ambiguous"], provision),
        provision=provision,
    )
    others = [_statement(item, sentences) for item in repeats["Other reading"]]
    return match.with_readings(others)


def write_statement(statement: Statement | None) -> str:
    """In words, unless they would be too long to read back."""
    if statement is None:
        return ""
    words = to_words(statement)
    return words if len(words) <= MAX_CHARACTERS else to_notation(statement)


def _line(label: str, text: str) -> str:
    return f"{label} {tidy(text)}\n" if text else ""


def _barred(label: str, text: str) -> str:
    return f"{label}\n" + "".join(f"  |{line and ' '}{line}\n" for line in text.splitlines())


def write_match(match: Match) -> str:
    """Marks on words that the provision has lost are left out, since they could not be read."""
    note, provision = tidy_lines(match.note), match.provision
    ambiguous = [tidy(each) for each in match.ambiguous]
    if provision and ambiguous:
        kept = _INVISIBLE.sub("", provision)
        ambiguous = list(compress(ambiguous, places(kept, ambiguous)))
    blocks = [
        _line("Title:", match.title)
        + _line("Difficulty:", match.difficulty.value)
        + _line("Citation:", match.citation)
        + (_barred if "\n" in note else _line)("Note:", note),
        "".join(_line(f"{letter}.", text) for letter, text in match.sentences.items()),
        _line("Norm:", write_statement(match.norm))
        + "".join(_line("Other reading:", write_statement(each)) for each in match.other_readings)
        + "".join(_line("Ambiguous:", each) for each in ambiguous),
        *([_barred("Provision:", provision)] if provision else []),
    ]
    return "\n".join(blocks)
