"""Fitch's subproofs."""

import re
from collections.abc import Iterator, Sequence

from validity.display.layouts import latex
from validity.display.layouts.base import ProofLayout, Shown, aligned
from validity.logic.errors import Misstep
from validity.logic.fitch.book import FitchBook
from validity.logic.fitch.proofs import DIVIDER, FitchLine, Row, write_rows
from validity.logic.fitch.rules import ASSUMING, STANDS_FOR, FitchRule
from validity.logic.formulas import FALSUM
from validity.logic.padding import Padding, first_padding
from validity.logic.proofs import MAX_LINES, Line
from validity.logic.rules import Rule, System

_CITING = re.compile(r"(\S+) ([0-9][-0-9, ]*)")


class Nested(ProofLayout):
    name = "fitch"
    has_falsum = True
    terms = "FGHxyzabc,"
    book: FitchBook

    @property
    def example(self) -> str:
        return self.spelt_out(
            "P → Q :premiss; Q → R :premiss; | P :assumption; | Q :if-e 1, 3; | R :if-e 2, 4; "
            "P → R :if-i 3-5"
        )

    @property
    def words(self) -> dict[str, str]:
        return {rule.value: self.book.rules.aliases[rule] for rule in ASSUMING}

    def spelt_out(self, sketch: str, in_game: bool = False) -> str:
        """A proof in the book, from one with a bar for each subproof and `FitchRule`'s names."""
        rows = []
        for number, line in enumerate(sketch.split("; "), start=1):
            typed, _, justification = line.partition(" :")
            rule, _, cited = justification.partition(" ")
            formula = self.book.show(self.book.read_formula(typed.lstrip("| "), in_game))
            named = f"{self.book.rules[FitchRule(rule)]} {cited}"
            rows.append(Row(typed.count("|"), str(number), formula, named))
        return write_rows(rows)

    def _rows(self, text: str) -> Iterator[tuple[Row, FitchLine | None, bool]]:
        """Each line, with its rule and citations if those can be read, and whether it opens."""
        above = 0
        for number, row in enumerate(self.book.text.split(text), start=1):
            try:
                justified = self.book.text.read_justification(row.justification)
            except Misstep:
                step = None
            else:
                step = FitchLine(number, row.depth, FALSUM, *justified)
            assumes = step is not None and step.rule is FitchRule.ASSUMPTION
            numbered = row._replace(
                number=row.number or str(number), depth=min(row.depth, MAX_LINES)
            )
            yield numbered, step, row.depth > (0 if assumes else above)
            above = row.depth

    def cells(self, text: str) -> list[dict[str, object]]:
        """The bars show where a subproof ends, so a line that only says so is left out."""
        return [
            row._asdict() | {"number": int(row.number), "opens": opens}
            for row, _, opens in self._rows(text)
            if row.formula != DIVIDER
        ]

    def shown(self, text: str) -> list[Shown]:
        lines = []
        for (depth, number, typed, rule), step, opens in self._rows(text):
            read = self.read(typed)
            formula = self.book.show(read) if read else typed
            named = self.book.text.row(step).justification if step else rule
            given = opens or (step is not None and step.rule in ASSUMING)
            lines.append(Shown(number, formula, named, read, "", depth, opens, given))
        return lines

    def as_text(self, lines: Sequence[Shown]) -> str:
        width = max((len(line.number) for line in lines), default=0)
        return aligned(
            [
                (f"{e.number:<{width}} {'| ' * (e.depth + 1)}{e.formula}", e.justification)
                for e in lines
            ]
        )

    def as_latex(self, lines: Sequence[Shown]) -> str:
        rows, depth = [r"% Needs \usepackage{fitch}", r"$\begin{nd}"], 0
        labels: set[str] = set()
        for line in (line for line in lines if line.formula != DIVIDER):
            kept = min(depth, line.depth - line.opens)
            rows += [r"  \close"] * (depth - kept) + [r"  \open"] * (line.depth - kept)
            depth = line.depth
            command = "hypo" if line.given else "have"
            unread = rf"\mbox{{{latex.words(line.formula)}}}"
            formula = latex.formula(line.formula) if line.read else unread
            # The package renumbers what is cited by label, but refuses a label that it has not met.
            citing = _CITING.fullmatch(line.justification)
            known = citing and labels.issuperset(re.findall("[0-9]+", citing[2]))
            rule, cited = citing.groups() if citing and known else (line.justification, "")
            rows.append(
                rf"{'  ' * depth}  \{command}{{{line.number}}}{{{formula}}} "
                rf"\by{{{latex.words(rule)}}}{{{cited}}}"
            )
            labels.add(line.number)
        return "\n".join((*rows, *[r"  \close"] * depth, r"\end{nd}$"))

    def padding(self, text: str, system: System, steps: bool) -> Padding | None:
        if steps:
            report = self.book.check(text, system)
            return None if report.error else report.padding
        lines: dict[int, Line] = {}
        for row, step, _ in self._rows(text):
            if row.formula == DIVIDER:
                continue
            formula = self.read(row.formula)
            if step is None or formula is None:
                return None
            if not all(number in lines for number in step.cited):
                return None
            rests_on = frozenset({step.number} if step.rule in ASSUMING else ()).union(
                *(lines[number].assumptions for number in step.lines),
                *(lines[last].assumptions - {first} for first, last in step.spans),
            )
            # To the referee each ⊥ is the contradiction that gave it, so two need not be alike.
            paid = (rule for rule in STANDS_FOR[step.rule] if rule.squares and formula != FALSUM)
            rule = next(paid, Rule.A)
            lines[step.number] = Line(step.number, rests_on, formula, rule, step.cited)
        return first_padding(list(lines.values())) if lines else None

    def slip(self, text: str, system: System, steps: bool) -> str:
        lines = [row for row in self.book.text.split(text) if row.formula != DIVIDER]
        return "The last line is still inside a subproof." if lines and lines[-1].depth else ""
