"""What the proof editor shows beside a draft as it is typed."""

from collections.abc import Callable, Collection, Sequence
from enum import StrEnum
from typing import NamedTuple

from games.engine.refusals import Malformed, Refusal
from validity.display.layouts import layout_of
from validity.display.layouts.columns import annotation
from validity.logic.books import LEMMON
from validity.logic.drafts import LineReview
from validity.logic.errors import ErrorKind
from validity.logic.formulas import FALSUM, Formula
from validity.logic.layouts import headed, why_foreign
from validity.logic.rules import System
from validity.logic.textbook import Textbook

Foreign = Callable[[Formula], Collection[str]]


class State(StrEnum):
    UNCHECKED = "unchecked"
    TYPO = "typo"
    WRONG = "wrong"
    RIGHT = "right"


class Remark(NamedTuple):
    state: State
    message: str = ""


def annotated(text: str, system: System, book: Textbook = LEMMON) -> str:
    """The proof with each annotation that can be worked out filled in."""
    layout = layout_of(book)
    try:
        return layout.filled(text, book.review(text, system, steps=True)) if layout.fills else text
    except Refusal:
        return text


def review_json(
    text: str,
    system: System,
    steps: bool,
    foreign: Foreign | None,
    *,
    typed: bool = False,
    book: Textbook = LEMMON,
) -> dict[str, object]:
    """What the editor shows beside a draft. Without `steps`, no step is so much as looked at.

    With `steps`, annotations are filled in, unless they are to be checked as `typed`.
    """
    answer = split_json(text, book) | {"rules": book.allowed(system)}
    try:
        return answer | _reviewed(text, system, steps, foreign, typed, book)
    except Refusal as refusal:
        why = str(refusal)
        faults = dict.fromkeys(("typo", "warning", "verdict"), why)
        return answer | {"lines": [], "annotated": text} | faults


def split_json(text: str, book: Textbook) -> dict[str, object]:
    return {"columns": columns_of(text, book), "sequent": headed(text)[0]}


def columns_of(text: str, book: Textbook = LEMMON) -> list[dict[str, object]] | None:
    """None for a proof that must stay text: one that is too long, or in another book's layout."""
    try:
        return None if why_foreign(text, book.layout) else layout_of(book).cells(text)
    except Malformed:
        return None


def _reviewed(
    text: str, system: System, steps: bool, foreign: Foreign | None, typed: bool, book: Textbook
) -> dict[str, object]:
    layout = layout_of(book)
    fills = steps and layout.fills and not typed
    reviews = book.review(text, system, steps=False)
    typos = zip(layout.typos(text, reviews), reviews, strict=True)
    remarks = [_typo(typo, line.formula, foreign) for typo, line in typos]
    filled = text
    if steps:
        reviews = book.review(text, system, steps=True)
        if fills and (filled := layout.filled(text, reviews)) != text:
            reviews = book.review(filled, system, steps=True)
        remarks = [
            remark if remark.state is State.TYPO else _step(line)
            for remark, line in zip(remarks, reviews, strict=True)
        ]
    # Marked even where steps are not, since it is a rule of the room and not of logic.
    if padding := system.no_padding and layout.padding(filled, system, steps):
        remarks[padding.line - 1] = Remark(State.WRONG, padding.reason)
    if elsewhere := why_foreign(text, book.layout):
        # It is about the whole proof, so only the first line that shows it says so.
        for place in [n for n, remark in enumerate(remarks) if remark.message == elsewhere][1:]:
            remarks[place] = Remark(State.TYPO)
    typo = _first(State.TYPO, remarks)
    # A line that only ends a subproof is neither right nor wrong.
    marked = (e for e, line in zip(remarks, reviews, strict=True) if line.formula or line.error)
    right = {remark.state for remark in marked} == {State.RIGHT}
    return {
        "lines": [
            remark._asdict()
            | {
                "assumptions": annotation(line) if fills else None,
                "spoken": book.speak(line.formula) if line.formula else "",
            }
            for remark, line in zip(remarks, reviews, strict=True)
        ],
        "annotated": filled,
        "typo": typo,
        "warning": typo or _first(State.WRONG, remarks) or layout.slip(text, system, steps),
        "verdict": _verdict(filled, system, book) if right else "",
    }


def _first(state: State, remarks: Sequence[Remark]) -> str:
    marked = (pair for pair in enumerate(remarks, start=1) if pair[1].state is state)
    return next((f"Line {number}: {remark.message}" for number, remark in marked), "")


def _typo(message: str, formula: Formula | None, foreign: Foreign | None) -> Remark:
    if message:
        return Remark(State.TYPO, message)
    if foreign and formula and formula != FALSUM and (letters := foreign(formula)):
        return Remark(State.TYPO, f"The mat has no {' or '.join(sorted(letters))}.")
    return Remark(State.UNCHECKED)


def _step(line: LineReview) -> Remark:
    if line.error:
        return Remark(State.WRONG, line.error.message)
    return Remark(State.UNCHECKED if line.assumptions is None else State.RIGHT, line.note)


def _verdict(text: str, system: System, book: Textbook) -> str:
    report = book.check(text, system)
    if report.error and report.error.kind is ErrorKind.DISCHARGE:
        # Every line is right, so a subproof is open, as it must be while it is being written.
        return "Every step so far is right. End the subproof when you have what you need."
    if report.error:
        return f"Line {report.error.line}: {report.error.message}"
    assert report.sequent
    return f"Every step is right. This proves {book.show_sequent(report.sequent)}"
