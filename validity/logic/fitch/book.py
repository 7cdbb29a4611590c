"""A textbook whose proofs are in Fitch's style. Such a book gives only its notation and names."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from validity.logic import notation as lemmons
from validity.logic.checker import Report, check_lines
from validity.logic.drafts import LineReview
from validity.logic.errors import ErrorKind, Misstep, NotAFormula, ProofError
from validity.logic.fitch.from_lemmon import NAMESAKES, from_lemmon
from validity.logic.fitch.notation import Notation
from validity.logic.fitch.proofs import DIVIDER, FitchLine, ProofText, Row
from validity.logic.fitch.rules import (
    ALWAYS,
    ASSUMING,
    AT_TABLES_ONLY,
    BASIC,
    DERIVED,
    STANDS_FOR,
    FitchRule,
    RuleNames,
    allowed_in,
    for_exercise,
)
from validity.logic.fitch.steps import Steps
from validity.logic.fitch.to_lemmon import Translation
from validity.logic.formulas import FALSUM, Formula, Sequent
from validity.logic.layouts import Layout, why_foreign
from validity.logic.proofs import MAX_LINE_CHARACTERS, Line
from validity.logic.rule_lists import RuleList
from validity.logic.rules import Rule, System
from validity.logic.textbook import Textbook

_Followed = tuple[LineReview, FitchLine | None]
"""A line's review, and the line itself if it is right."""


class FitchBook(Textbook):
    layout = Layout.NESTED
    loose = True

    def __init__(self, slug: str, title: str, notation: Notation, rules: RuleNames) -> None:
        self.slug, self.title, self.notation, self.rules = slug, title, notation, rules
        self.names, self.variables = notation.names, notation.variables
        self.text = ProofText(notation, rules)
        signs = {"-": "¬", "&": "∧", "v": "∨", "A": "∀", "V": "∃"}
        arrows = {"->": "→", "<->": "↔"}
        signs |= {face: sign for face, sign in arrows.items() if sign in notation.signs}
        self.glyphs = {face: notation.spelt(sign) for face, sign in signs.items()}

    def read_formula(self, text: str, in_game: bool = False) -> Formula:
        return self.notation.read(text, in_game)

    def read_sequent(self, text: str) -> Sequent:
        return lemmons.read_sequent(text, self.read_formula)

    def show(self, formula: Formula) -> str:
        return self.notation.show(formula)

    def show_term(self, term: str) -> str:
        return self.notation.show_term(term)

    def adopt(self, sequent: Sequent) -> Sequent:
        return self.read_sequent(self.show_sequent(sequent))

    def speak(self, formula: Formula) -> str:
        return lemmons.speak(formula, self.show_term)

    def name(self, rule: Rule) -> str:
        return self.rules[NAMESAKES[rule]]

    def namesakes(self, system: System) -> frozenset[Rule]:
        return frozenset(STANDS_FOR[rule][0] for rule in allowed_in(system))

    def paid_for(self, rule: Rule, system: System) -> list[str]:
        allowed = allowed_in(system)
        return [
            self.rules[own] for own, needs in STANDS_FOR.items() if rule in needs and own in allowed
        ]

    def allowed(self, system: System) -> list[str]:
        return self.rules.listed(allowed_in(system))

    def exercise_system(self, rules: str = "", quantified: bool = True) -> System:
        def named(name: str) -> FitchRule | None:
            rule = self.rules.named(name) or self.rules.named(name.swapcase())
            return None if rule in AT_TABLES_ONLY else rule

        example = ", ".join(self.rules.listed(frozenset({FitchRule.IF_I, FitchRule.IF_E})))
        listed = RuleList(BASIC, DERIVED, named, allowed_in, example).read(rules)
        return for_exercise(listed | ALWAYS)

    def derived_rules(self) -> list[str]:
        return self.rules.listed(DERIVED)

    def premisses_in(self, text: str) -> dict[int, Formula]:
        found = {}
        for number, row, rule in self._rules_of(text):
            if not row.depth and rule in ASSUMING:
                with suppress(NotAFormula):
                    found[number] = self.read_formula(row.formula)
        return found

    def rule_at(self, text: str) -> dict[int, str]:
        return {number: self.rules[rule] for number, _, rule in self._rules_of(text)}

    def _rules_of(self, text: str) -> Iterator[tuple[int, Row, FitchRule]]:
        for number, row in enumerate(self.text.split(text), 1):
            with suppress(Misstep):
                yield number, row, self.text.read_justification(row.justification)[0]

    def write_at_table(self, lines: Sequence[Line]) -> str:
        return self.text.write(from_lemmon(lines))

    def review(self, text: str, system: System, steps: bool) -> tuple[LineReview, ...]:
        return tuple(review for review, _ in self._follow(text, system, steps))

    def check(self, text: str, system: System) -> Report:
        return self._confirm(self._follow(text, system, steps=True), system)

    def check_lines(self, lines: Iterable[FitchLine], system: System) -> Report:
        """For a proof of any length that a program has built."""
        above = Steps(self.notation, self.rules, system)
        return self._confirm((self._step(line, above) for line in lines), system)

    def read_lines(self, text: str, system: System) -> tuple[list[FitchLine], ProofError | None]:
        """The right lines of a draft, up to its first fault."""
        lines: list[FitchLine] = []
        for review, line in self._follow(text, system, steps=True):
            if review.error:
                return lines, review.error
            lines += [line] if line else []
        return lines, None

    def _follow(self, text: str, system: System, steps: bool) -> Iterator[_Followed]:
        rows, above = self.text.split(text), Steps(self.notation, self.rules, system)
        foreign, last = None, 0
        for number, row in enumerate(rows, 1):
            review, line = self._row(row, number, above, steps)
            typed = int(row.number or number)
            if review.error and review.error.kind is ErrorKind.SYNTAX:
                foreign = why_foreign(text, self.layout) if foreign is None else foreign
                if foreign:
                    review = replace(review, error=replace(review.error, message=foreign))
            elif typed not in (number, last + 1):
                words = f"Lines are numbered in order from 1, so number this {number}."
                review = replace(review, error=ProofError(ErrorKind.NUMBERING, number, words))
            last = typed
            yield review, line

    def _row(self, row: Row, number: int, above: Steps, steps: bool) -> _Followed:
        if row.formula == DIVIDER:
            above.divide(row.depth)
            return LineReview(number, None), None
        formula = justification = None
        faults = []
        if len(row.formula) > MAX_LINE_CHARACTERS:
            faults.append(f"A line may have at most {MAX_LINE_CHARACTERS:,} characters.")
        try:
            formula = self.read_formula(row.formula, above.system.in_game)
        except NotAFormula as fault:
            faults.append(f"{fault}{'' if row.justification else ' It must also end with a rule.'}")
        try:
            justification = self.text.read_justification(row.justification)
        except Misstep as fault:
            faults.append(str(fault))
        if formula is None or justification is None:
            above.enter(number, row.depth, formula, justification and justification[0])
            return LineReview(
                number, formula, ProofError(ErrorKind.SYNTAX, number, faults[0])
            ), None
        if not steps:
            return LineReview(number, formula), None
        return self._step(FitchLine(number, row.depth, formula, *justification), above)

    def _step(self, line: FitchLine, above: Steps) -> _Followed:
        try:
            if misplaced := above.enter(line.number, line.depth, line.formula, line.rule):
                raise misplaced
            right, note = above.justify(line)
        except Misstep as misstep:
            error = ProofError(misstep.kind, line.number, str(misstep), STANDS_FOR[line.rule][0])
            return LineReview(line.number, line.formula, error), None
        place = above.places[line.number]
        held = (above.places[n].formula for n in sorted({*place.rests_on, *place.within}))
        rests_on = place.rests_on if right else None
        assumed = tuple(formula for formula in held if formula)
        return LineReview(line.number, line.formula, None, note, rests_on, assumed), right

    def _confirm(self, followed: Iterable[_Followed], system: System) -> Report:
        lines: list[FitchLine] = []
        notes: dict[int, str] = {}
        for review, line in followed:
            if review.error:
                return Report((), review.error, notes, None)
            lines += [line] if line else []
            if review.note:
                notes[review.number] = review.note
        if fault := self._unfinished(lines, system):
            return Report((), fault, notes, None)
        translation = Translation(lines)
        # Its letters have been read already, by this book's rules for them.
        kernels = replace(system, in_game=False, loose=True)
        report = check_lines(translation.lines, kernels)
        if not report.error and translation.last is not translation.lines[-1]:
            report = check_lines(translation.lines[: translation.last.number], kernels)
        if report.error:
            raise AssertionError(f"The kernel refused a proof in {self.title}: {report.error}")
        return replace(report, notes=notes, origins=translation.origins)

    def _unfinished(self, lines: list[FitchLine], system: System) -> ProofError | None:
        if not lines:
            premiss = self.rules[FitchRule.PREMISS]
            words = f"The proof is empty. Begin with a premiss ({premiss}), or an assumption."
            return ProofError(ErrorKind.SYNTAX, 1, words)
        last = lines[-1]
        if last.depth:
            opens = (e for e in lines if (e.depth, e.rule) == (last.depth, FitchRule.ASSUMPTION))
            words = (
                f"The subproof that begins on line {max(each.number for each in opens)} is still "
                "open. A proof ends outside every subproof."
            )
            return ProofError(ErrorKind.DISCHARGE, last.number, words)
        if system.in_game and last.formula == FALSUM:
            words = self.notation.spelt("No square shows ⊥, so it cannot be the conclusion.")
            return ProofError(ErrorKind.SYNTAX, last.number, words)
        return None
