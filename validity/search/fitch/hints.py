"""Continues a student's unfinished Fitch proof by one line.

Nothing is stored between hints, so each one retraces the student's lines. A plan is kept for as
long as they follow it, and is made afresh, from all that they have written, wherever they do not.
Every hint that is taken therefore brings the end one line nearer.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from games.engine.budget import Budget
from games.engine.refusals import OverBudget
from validity.logic.errors import TooDeep
from validity.logic.fitch.book import FitchBook
from validity.logic.fitch.proofs import DIVIDER, FitchLine, Row, write_rows
from validity.logic.fitch.rules import ASSUMING, FitchRule
from validity.logic.formulas import Formula, Sequent
from validity.logic.proofs import MAX_LINES
from validity.logic.rules import System
from validity.search.fitch.placing import Ending
from validity.search.fitch.prover import Planner, premiss_lines
from validity.search.fitch.reasons import why
from validity.search.hints import NO_PROOF, NOT_FOUND, TOO_LONG, Hint, HintKind
from validity.search.prover import Invalid

_R = FitchRule


def hint(text: str, goal: Sequent, system: System, book: FitchBook, budget: Budget) -> Hint:
    """A suggested line has passed the checker. Raises Malformed if there are too many lines."""
    lines, error = book.read_lines(text, system)
    if error:
        return Hint(HintKind.MISTAKE, f"Mend line {error.line} first. {error.message}")
    with suppress(OverBudget, RecursionError, TooDeep):
        return _Student(text, lines, goal, system, book).hint(budget)
    return Hint(HintKind.UNKNOWN, NOT_FOUND)


class _Student:
    def __init__(
        self, text: str, lines: list[FitchLine], goal: Sequent, system: System, book: FitchBook
    ) -> None:
        self.text, self.lines, self.goal, self.system, self.book = text, lines, goal, system, book
        self.rows = book.text.split(text)
        self.premisses = list(takewhile(lambda e: e.rule in ASSUMING and not e.depth, lines))

    def hint(self, budget: Budget) -> Hint:
        if settled := self._stray_premiss() or self._done():
            return settled
        given = {line.formula for line in self.premisses}
        missing = [each for each in self.goal.premisses if each not in given]
        planner, plan = Planner(self.goal, self.system, budget), None
        if not missing or len(self.lines) > len(self.premisses):
            plan = planner.settle(self.premisses)
        if missing and not isinstance(plan, Ending):
            plan = Planner(self.goal, self.system, budget).settle(premiss_lines(self.goal))
            if isinstance(plan, Ending):
                return self._premiss(missing[0])
        if isinstance(plan, Invalid):
            return Hint(HintKind.INVALID, NO_PROOF, countermodel=plan.countermodel)
        if plan is None or (plan := self._retraced(plan, planner, budget)) is None:
            return Hint(HintKind.UNKNOWN, NOT_FOUND)
        if len(self.rows) + len(plan.lines) > MAX_LINES:
            return Hint(HintKind.UNKNOWN, TOO_LONG)
        line = plan.lines[0]
        words = self._ending(line, plan.left) + why(line, [*self.lines, *plan.lines], self.book)
        return self._step(words, line, self._appended(self.book.text.row(line)))

    def _stray_premiss(self) -> Hint | None:
        for line in self.premisses:
            if line.formula not in self.goal.premisses:
                return Hint(
                    HintKind.MISTAKE,
                    f"Mend line {line.number} first. {self.book.show(line.formula)} is not a given "
                    f"premiss. Delete it, or assume it in a subproof by "
                    f"{self.book.rules[_R.ASSUMPTION]}.",
                )
        return None

    def _done(self) -> Hint | None:
        for line in reversed(self.lines):
            if line.formula == self.goal.conclusion and not line.depth:
                if line is self.lines[-1]:
                    return Hint(HintKind.DONE, "The proof is finished.")
                if line.rule not in ASSUMING:
                    proves = f"Line {line.number} already proves {self.book.show(line.formula)}."
                    return Hint(HintKind.DONE, f"{proves} Delete the lines after it.")
        return None

    def _depths(self) -> Iterator[int]:
        """How many subproofs are open before each row, and after the last."""
        yield (depth := 0)
        for row in self.rows:
            yield (depth := min(depth, row.depth) if row.formula == DIVIDER else row.depth)

    def _retraced(self, first: Ending, planner: Planner, budget: Budget) -> Ending | None:
        written, reserve = {line.number: line for line in self.lines}, budget.left / 5
        plan: Ending | None = first
        for number, depth in enumerate(self._depths(), 1):
            line, is_new = written.get(number), number > len(self.rows)
            if line in self.premisses:
                continue
            if plan and (not plan.lines or plan.lines[0].number != number):
                plan = None
            if plan is None and (is_new or (line and budget.left > reserve)):
                above = [each for each in self.lines if each.number < number]
                plan = planner.resume(above, depth, number)
            if plan and not is_new:
                plan = Ending(plan.lines[1:], ()) if _follows(line, plan.lines[0]) else None
        return plan

    def _ending(self, line: FitchLine, left: Sequence[int]) -> str:
        """What to do about the open subproofs that the new line is outside."""
        if left:
            return (
                f"The computer finds no use for the subproof that begins on line {min(left)}. "
                "Delete it, or end it here. "
            )
        *_, depth = self._depths()
        return "End the subproof. " * (line.depth - (line.rule is _R.ASSUMPTION) < depth)

    def _premiss(self, formula: Formula) -> Hint:
        line = FitchLine(len(self.premisses) + 1, 0, formula, _R.PREMISS)
        words = f"Write down the premiss {self.book.show(formula)}"
        if len(self.rows) == len(self.premisses):
            return self._step(f"{words}.", line, self._appended(self.book.text.row(line)))
        lines = [*self.premisses, line, *self.lines[len(self.premisses) :]]
        number = {each.number: place for place, each in enumerate(lines, 1) if each is not line}
        renumbered = (
            replace(
                each,
                number=place,
                lines=tuple(number[cited] for cited in each.lines),
                spans=tuple((number[first], number[last]) for first, last in each.spans),
            )
            for place, each in enumerate(lines, 1)
        )
        words += f" as line {line.number}. The proof needs it, and premisses come first."
        return self._step(words, line, iter([self.book.text.write(renumbered)]))

    def _appended(self, row: Row) -> Iterator[str]:
        """In each form that the student may be using, and last of all written out afresh."""
        text, colon = self.text.rstrip(), f"{row.formula} :{row.justification}"
        indents = [line[: len(line) - len(line.lstrip())] for line in text.splitlines()]
        indent = min(filter(None, indents), key=len, default="    ")
        barred = any(line.lstrip()[:1].isdigit() for line in text.splitlines()) or not self.rows
        added = write_rows([row]) if barred else indent * row.depth + colon
        yield f"{text}\n{added}".lstrip("\n")
        numbered = (each._replace(number=str(n)) for n, each in enumerate(self.rows, 1))
        yield write_rows([*numbered, row])

    def _step(self, words: str, line: FitchLine, wholes: Iterator[str]) -> Hint:
        if len(self.rows) >= MAX_LINES:
            return Hint(HintKind.UNKNOWN, TOO_LONG)
        for whole in wholes:
            lines, error = self.book.read_lines(whole, self.system)
            if not error and any(e.number == line.number and _follows(e, line) for e in lines):
                return Hint(HintKind.STEP, words, added=self.book.text.write([line]), whole=whole)
        fault = error.message if error else ""
        return Hint(HintKind.UNKNOWN, f"The next line found cannot be typed here. {fault}".strip())


def _follows(line: FitchLine | None, planned: FitchLine) -> bool:
    def place(each: FitchLine) -> tuple[int, Formula, bool]:
        return each.depth, each.formula, each.rule in ASSUMING

    return line is not None and place(line) == place(planned)
