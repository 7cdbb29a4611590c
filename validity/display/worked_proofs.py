"""A correct proof in its reader's book, to be shown a part at a time."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.html import format_html
from django.utils.safestring import SafeString

from validity.display.layouts import layout_of
from validity.display.layouts.base import Shown
from validity.display.proofs import drawn_lines
from validity.engine.basis import needed_lines
from validity.logic.checker import Report
from validity.logic.formulas import Formula, Sequent
from validity.logic.rules import Rule, System
from validity.logic.textbook import Textbook

GAP = SafeString('<mark class="gap" role="img" aria-label="missing">?</mark>')


@dataclass(frozen=True)
class WorkedProof:
    """Lines are counted from 1."""

    text: str
    system: System
    book: Textbook

    @cached_property
    def report(self) -> Report:
        report = self.book.check(self.text, self.system)
        assert not report.error, (self.text, report.error)
        return report

    @property
    def sequent(self) -> Sequent:
        assert self.report.sequent
        return self.report.sequent

    @cached_property
    def lines(self) -> list[Shown]:
        return layout_of(self.book).shown(self.text)

    @cached_property
    def _names(self) -> dict[int, str]:
        named = {line.number: self.book.name(line.rule) for line in self.report.lines}
        return self.book.rule_at(self.text) or named

    def rule_at(self, number: int) -> str:
        return self._names[number]

    @property
    def rules(self) -> list[str]:
        """The names of those on which the last line depends, in order, apart from assuming."""
        origins = self.report.origins or {}
        steps = (line for line in needed_lines(self.report.lines) if line.rule is not Rule.A)
        numbers = sorted(origins.get(line.number, line.number) for line in steps)
        return list(dict.fromkeys(map(self.rule_at, numbers)))

    @property
    def supposed(self) -> list[Formula]:
        """What it assumes for a while."""
        if self.report.origins is not None:
            return [line.read for line in self.lines if line.opens and line.read]
        lines = self.report.lines
        assumed = (line for line in needed_lines(lines) if line.rule is Rule.A)
        return [line.formula for line in assumed if line.number not in lines[-1].assumptions]

    def with_line(self, number: int, line: Shown) -> list[Shown]:
        return [*self.lines[: number - 1], line, *self.lines[number:]]

    def drawn(self) -> SafeString:
        return drawn_lines(self.lines, self.book)

    def drawn_up_to(self, number: int) -> SafeString:
        """That line is a gap, and those after it are left out."""
        gap = self.lines[number - 1]._replace(
            formula=GAP, read=None, justification="", assumptions=""
        )
        return drawn_lines(self.with_line(number, gap)[:number], self.book)


def drawn_formula(formula: Formula, book: Textbook) -> SafeString:
    return format_html(
        '<span class="mono formula" role="img" aria-label="{}">{}</span>',
        book.speak(formula),
        book.show(formula),
    )
