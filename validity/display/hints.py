"""Hints toward an answer that the referee has accepted, each list from a nudge to nearly all of it.

Other answers may be right too, so each says only what is true of this one.
"""

from collections.abc import Iterable

from django.utils.html import format_html
from django.utils.safestring import mark_safe

from games.engine.wording import counted, in_series
from validity.display.worked_proofs import WorkedProof, drawn_formula
from validity.engine.mat import Placement, Section
from validity.engine.spelling import spell
from validity.engine.squares import glyph
from validity.logic.formulas import Formula
from validity.logic.textbook import Textbook

_LONG = 6
"""A proof of so many lines is shown by halves."""


def _listed(formulas: Iterable[Formula], book: Textbook) -> str:
    return mark_safe(in_series(drawn_formula(each, book) for each in dict.fromkeys(formulas)))


def _start(proof: WorkedProof) -> str:
    premisses = proof.sequent.premisses
    return _listed(premisses, proof.book) if premisses else "no premiss at all"


def toward_sequent(proof: WorkedProof) -> list[str]:
    """For someone who has only the mat."""
    conclusion = proof.sequent.conclusion
    return [
        "Ask what you could spell from the Available squares. One conclusion that works takes "
        f"{counted(len(spell(conclusion)), 'square')}.",
        format_html("One proof starts from {}.", _start(proof)),
        format_html("Aim for {}.", drawn_formula(conclusion, proof.book)),
    ]


def toward_proof(proof: WorkedProof, written: int = 0) -> list[str]:
    """For someone who knows what to prove, and has been given so many of its lines."""
    length = len(proof.lines)
    hints = [f"Work backwards. The last step can be by {proof.rule_at(length)}."]
    if length - written == 1:
        cited = proof.lines[-1].justification
        return [*hints, format_html('Beside your line, write <span class="mono">{}</span>.', cited)]
    if proof.supposed:
        hints.append(format_html("On the way, assume {}.", _listed(proof.supposed, proof.book)))
    half = (written + length) // 2 + 1
    if length - written >= _LONG:
        hints.append(format_html("It can begin like this.{}", proof.drawn_up_to(half)))
    return [*hints, format_html("Here is all but the last line.{}", proof.drawn_up_to(length))]


def toward_safety(kept: WorkedProof) -> list[str]:
    """`kept` is still possible after a safe move."""
    conclusion = drawn_formula(kept.sequent.conclusion, kept.book)
    return [
        "First find a proof that the squares could still pay for. One takes "
        f"{in_series(kept.rules)}.",
        format_html(
            "It goes from {} to {}. Keep it possible, but leave it at least one square short.",
            _start(kept),
            conclusion,
        ),
    ]


def toward_move(move: Placement, book: Textbook) -> list[str]:
    square = move.square.plain
    name = square.spoken if square.blank else f"“{glyph(square.face, book)}” square"
    if move.section is Section.REJECTED:
        where = "It can stay out of every row."
    elif move.row:
        where = f"It can join {move.section.label} row {move.row}."
    else:
        where = f"It can begin a row under {move.section.label}."
    return [f"Try the {name}.", where]
