"""Lemmon's four columns."""

import re
from collections.abc import Sequence

from validity.display.layouts import latex
from validity.display.layouts.base import ProofLayout, Shown, aligned
from validity.logic.drafts import LineReview
from validity.logic.errors import CITES_A_GAP, Misstep
from validity.logic.formulas import Formula
from validity.logic.layouts import headed
from validity.logic.notation import write
from validity.logic.padding import Padding, first_padding
from validity.logic.proofs import Columns, read_line, split_proof, split_within_limit, write_numbers
from validity.logic.rules import Rule, System

_GAP = re.compile(r"(?<= )\?[?,]*")
_DISCHARGING = {Rule.CP, Rule.RAA, Rule.OR_E, Rule.EE}
_AS_PRINTED = {"<->": "↔", "->": "→", " v ": " ∨ ", "(A": "(", "(E": "(∃"}
_TYPED = re.compile(r"<->|->| v |\([AE](?=[a-z]\))")


class InColumns(ProofLayout):
    name = "columns"
    fills = True
    terms = "FGHxyzabcmn"
    example = """\
1 (1) P -> Q A
2 (2) Q -> R A
3 (3) P A
1,3 (4) Q 1,3 MPP
1,2,3 (5) R 2,4 MPP
1,2 (6) P -> R 3,5 CP"""

    def cells(self, text: str) -> list[dict[str, object]]:
        lines = map(_split_at_gap, split_within_limit(text))
        return [line._asdict() | {"number": int(line.number or 0) or None} for line in lines]

    def shown(self, text: str) -> list[Shown]:
        lines = []
        for assumptions, number, typed, rule in map(_split_at_gap, split_within_limit(text)):
            read = self.read(typed)
            formula = self.book.show(read) if read else typed
            label = number and f"({number})"
            lines.append(Shown(label, formula, rule.replace("<->", "↔"), read, assumptions))
        return lines

    def as_text(self, lines: Sequence[Shown]) -> str:
        return aligned([(e.assumptions, e.number, e.formula, e.justification) for e in lines])

    def as_latex(self, lines: Sequence[Shown]) -> str:
        rows = (
            f"  {latex.words(line.assumptions)} & {line.number} & "
            f"{_printed(line.read) if line.read else latex.words(line.formula)} & "
            f"{latex.words(re.sub('v(?=[IE])', '∨', line.justification))} \\\\"
            for line in lines
        )
        return "\n".join((r"\begin{tabular}{rrll}", *rows, r"\end{tabular}"))

    def padding(self, text: str, system: System, steps: bool) -> Padding | None:
        try:
            typed = enumerate(split_proof(text), start=1)
            lines = [read_line(columns, number, system.in_game) for number, columns in typed]
        except Misstep:
            return None
        in_order = all(0 < cited < line.number for line in lines for cited in line.cited)
        return first_padding(lines) if lines and in_order else None

    def slip(self, text: str, system: System, steps: bool) -> str:
        resting: set[int] = set()
        for number, columns in enumerate([] if steps else split_proof(text), start=1):
            line = read_line(columns, number, system.in_game)
            carries = line.rule in system.rules - _DISCHARGING and resting.intersection(line.cited)
            if line.assumptions:
                resting.add(number)
            elif line.rule is Rule.A or carries:
                return (
                    f"Line {number}: The first column is empty. Give the assumptions it rests on."
                )
        return ""

    def typos(self, text: str, reviews: Sequence[LineReview]) -> list[str]:
        return [
            CITES_A_GAP if typo and "?" in _split_at_gap(line).justification else typo
            for typo, line in zip(super().typos(text, reviews), split_proof(text), strict=True)
        ]

    def filled(self, text: str, reviews: Sequence[LineReview]) -> str:
        """Changes nothing but what stands before each line's number."""
        proof = headed(text)[1]
        remaining = iter(reviews)
        lines = []
        for line in proof.splitlines():
            # After another line, it cannot be taken for a sequent above a proof.
            for columns in split_proof(f"(0)\n{line}")[1:]:
                rests_on = annotation(next(remaining))
                if rests_on not in (None, columns.assumptions):
                    _, number, rest = line.partition(f"({columns.number})")
                    if not number:
                        rest = f" {columns.formula} {columns.justification}"
                    line = f"{rests_on} ({columns.number}){rest}".lstrip()
            lines.append(line)
        return text.removesuffix(proof) + "\n".join(lines)


def annotation(line: LineReview) -> str | None:
    return None if line.assumptions is None else write_numbers(sorted(line.assumptions))


def _printed(formula: Formula) -> str:
    """With the quantifiers of the book, (x) and (∃x), and not of the squares."""
    return f"${latex.formula(_TYPED.sub(lambda sign: _AS_PRINTED[sign[0]], write(formula)))}$"


def _split_at_gap(line: Columns) -> Columns:
    if gap := _GAP.search(line.formula):
        cited = line.formula[gap.start() :]
        between = "," if line.justification[:1].isdigit() else " "
        return line._replace(
            formula=line.formula[: gap.start()].rstrip(),
            justification=f"{cited}{between}{line.justification}".rstrip(),
        )
    return line
