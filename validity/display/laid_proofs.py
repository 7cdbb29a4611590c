"""A sustained proof, with each row of the mat beside the line that it pays for."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from games.live import jinja
from validity.display.proofs import drawn_proof
from validity.engine.actions import Payment, Purpose, Verdict
from validity.engine.basis import needed_lines
from validity.engine.mat import Mat, Row
from validity.engine.spelling import Faces, is_name, spell
from validity.engine.squares import read_squares
from validity.logic.proofs import Line
from validity.logic.rules import System
from validity.logic.textbook import Textbook


class PaidRow(NamedTuple):
    """A row as it lies, between the available squares that finish it."""

    payment: Payment
    left: Row
    row: Row
    right: Row

    @property
    def faces(self) -> Faces:
        return tuple(square.face for square in (*self.left, *self.row, *self.right))


@lru_cache(maxsize=64)
def laid_proof(text: str, verdict: Verdict, mat: Mat, system: System, book: Textbook) -> SafeString:
    """The rows are those of the stored verdict. One that fits no line is listed below the proof."""
    beside = rows_by_line(text, verdict, mat, system, book)
    placed = {paid.payment for rows in beside.values() for paid in rows}
    others = [next(_ways(each, mat)) for each in verdict.pairing if each not in placed]

    def draw(rows: list[PaidRow]) -> SafeString:
        return jinja.render("validity/paid_rows", rows=rows, book=book)

    notes = {number: draw(rows) for number, rows in beside.items()}
    return mark_safe(drawn_proof(text, book, notes=notes, copy=False) + draw(others))


def rows_by_line(
    text: str, verdict: Verdict, mat: Mat, system: System, book: Textbook
) -> dict[int, list[PaidRow]]:
    """By each line's number as it was typed."""
    report = book.check(text, system)
    if report.error:
        return {}  # A later referee may find fault with a proof whose verdict stands.
    unspent, beside = list(verdict.pairing), defaultdict[int, list[PaidRow]](list)
    for line, purpose, faces in _debts(report.lines):
        fitting = (
            way
            # One row pays for every use of a rule, unless there are rows enough for each.
            for payment in (*unspent, *verdict.pairing)
            if payment.purpose is purpose
            if purpose is not Purpose.PREMISS or payment.paid_for == book.show(line.formula)
            for way in _ways(payment, mat)
            if _spells(way.faces, faces)
        )
        if paid := next(fitting, None):
            rows = beside[report.origins[line.number] if report.origins else line.number]
            if paid not in rows:
                rows.append(paid)
            if paid.payment in unspent:
                unspent.remove(paid.payment)
    return beside


def _debts(lines: tuple[Line, ...]) -> Iterator[tuple[Line, Purpose, Faces]]:
    for line in needed_lines(lines):
        if line.number in lines[-1].assumptions:
            yield line, Purpose.PREMISS, spell(line.formula)
        if line.rule.squares:
            yield line, Purpose.RULE, line.rule.squares
    yield lines[-1], Purpose.CONCLUSION, spell(lines[-1].formula)


def _ways(payment: Payment, mat: Mat) -> Iterator[PaidRow]:
    """A verdict does not say at which end each added square goes."""
    row = mat.rows(payment.section)[payment.row - 1] if payment.section and payment.row else ()
    added = read_squares(payment.added)
    return (PaidRow(payment, added[:cut], row, added[cut:]) for cut in range(len(added) + 1))


def _spells(laid: Faces, wanted: Faces) -> bool:
    pairs = zip(laid, wanted, strict=False)
    return len(laid) == len(wanted) and all(face == want or is_name(want) for face, want in pairs)
