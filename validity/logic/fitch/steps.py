"""Follows a Fitch proof line by line, and says what is wrong with a step in the book's own terms.

This accepts nothing by itself: a proof stands only once its translation has passed the kernel.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import permutations, product

from games.engine.refusals import OverBudget
from games.engine.wording import counted, in_series
from validity.logic import catalogue, forms
from validity.logic.countermodels import find_countermodel, is_decidable
from validity.logic.errors import ErrorKind, Misstep
from validity.logic.explanations import describe
from validity.logic.fitch.forms import AT_A_TABLE, FORMS, POOLING, Form
from validity.logic.fitch.notation import Notation
from validity.logic.fitch.proofs import FitchLine, Span
from validity.logic.fitch.rules import (
    ASSUMING,
    AT_TABLES_ONLY,
    DERIVED,
    FitchRule,
    RuleNames,
    allowed_in,
)
from validity.logic.formulas import FALSUM, Formula, Quantifier, Sequent, names, subformulas
from validity.logic.rules import System

_R = FitchRule
_MAX_EXPLAINED = 3


@dataclass(slots=True)
class _Place:
    """What is known of a line, even of one that is wrong."""

    within: tuple[int, ...]
    """The first line of each subproof that it is in."""
    formula: Formula | None = None
    rule: FitchRule | None = None
    rests_on: frozenset[int] = frozenset()
    repeats_assumption: bool = False


@dataclass
class Steps:
    notation: Notation
    rules: RuleNames
    system: System
    places: dict[int, _Place] = field(default_factory=dict)
    ends: dict[int, int] = field(default_factory=dict)
    """The last line so far of each subproof, by its first."""
    open: tuple[int, ...] = ()
    premisses: list[int] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._allowed = allowed_in(self.system)
        self._explanations_left = _MAX_EXPLAINED if self.system.explains else 0
        self._past_premisses = False

    def divide(self, depth: int) -> None:
        self.open = self.open[:depth]

    def enter(
        self, number: int, depth: int, formula: Formula | None, rule: FitchRule | None
    ) -> Misstep | None:
        """Give a line its place, and return what is wrong with that. A line that is out of place
        still gets one, so that the lines below it are not blamed."""
        fault = self._misplaced(depth, rule)
        assumes = rule in ASSUMING
        if depth and (rule is _R.ASSUMPTION or depth > len(self.open)):
            outer = self.open[: depth - 1]
            self.open = (*outer, *[number] * (depth - len(outer)))
        else:
            self.open = self.open[:depth]
        self.ends.update(dict.fromkeys(self.open, number))
        own = frozenset({number} if assumes else ())
        self.places[number] = _Place(self.open, formula, rule, own, assumes)
        if assumes and not depth:
            self.premisses.append(number)
        elif depth or rule:
            self._past_premisses = True
        return Misstep(ErrorKind.DISCHARGE, fault) if fault else None

    def _misplaced(self, depth: int, rule: FitchRule | None) -> str:
        premiss, assume = self.rules[_R.PREMISS], self.rules[_R.ASSUMPTION]
        if rule is _R.PREMISS and depth:
            return f"A premiss stands outside every subproof. To open a subproof, write {assume}."
        if rule in ASSUMING and not depth and self._past_premisses:
            return (
                f"Premisses ({premiss}) come before every other line. Move this up, or assume it "
                f"in a subproof: one level further in, by {assume}."
            )
        if rule is _R.ASSUMPTION and depth > len(self.open) + 1:
            return "An assumption opens one subproof, so it goes only one level further in."
        if rule not in (None, _R.ASSUMPTION) and depth > len(self.open):
            return (
                f"This line is further in than any open subproof. Move it out, or open a subproof "
                f"above it by {assume}."
            )
        return ""

    def justify(self, line: FitchLine) -> tuple[FitchLine | None, str]:
        """For the line just entered. Returns it with its citations in its rule's order, or None if
        it cites a line that cannot be read, and a note. Raises `Misstep`."""
        self._require_allowed(line)
        form = self._form(line)
        self._require_citations(line, form)
        place = self.places[line.number]
        if line.lines or line.spans:
            place.rests_on = frozenset().union(
                *(self.places[number].rests_on for number in line.lines),
                *(self.places[last].rests_on - {first} for first, last in line.spans),
            )
        if line.rule is _R.REITERATION:
            place.repeats_assumption = self.places[line.lines[0]].repeats_assumption
        for number in line.cited:
            if self.places[number].formula is None:
                return None, f"This step can be checked once line {number} is mended."
        if form is None:
            return line, self._borrowed(line)
        fitting = list(self._orders(line, form))
        if not fitting:
            raise Misstep(ErrorKind.FORM, self._misfit(line, form))
        if line.rule in (_R.ALL_I, _R.SOME_E):
            self._require_fresh(fitting[0])
        # Left to right costs a square less.
        direct = (e for e in fitting if forms.identity_elimination(e.formula, *self._cited(e)))
        return next(direct, fitting[0]) if line.rule is _R.ID_E else fitting[0], ""

    def _require_allowed(self, line: FitchLine) -> None:
        name, in_game = self.rules[line.rule], self.system.in_game
        if line.rule not in self._allowed:
            if line.rule in AT_TABLES_ONLY and not in_game:
                where = "a rule of this book, and is allowed only at a table"
            else:
                where = "in this game" if in_game else "allowed here"
            lead = (
                f"{name} is a derived rule, and" if line.rule in DERIVED and not in_game else name
            )
            allowed = ", ".join(self.rules.listed(self._allowed))
            raise Misstep(ErrorKind.RULE_NOT_ALLOWED, f"{lead} is not {where}. Use only {allowed}.")
        derived_alone = line.formula == FALSUM and line.rule not in ASSUMING
        if in_game and not derived_alone and FALSUM in subformulas(line.formula):
            words = "No square shows ⊥, so at a table it is only ever derived, alone on a line."
            raise Misstep(ErrorKind.SYNTAX, self.notation.spelt(words))

    def _form(self, line: FitchLine) -> Form | None:
        if not self.system.in_game:
            return FORMS.get(line.rule)
        if line.rule is _R.IF_I and len(line.lines) == 2 and not line.spans:
            first = self.places.get(line.lines[0])
            if first and not first.repeats_assumption:
                return POOLING
        return AT_A_TABLE.get(line.rule)

    def _lesson(self, line: FitchLine, form: Form) -> str:
        return f"{self.rules[line.rule]} {self.notation.spelt(form.lesson)}."

    def _require_citations(self, line: FitchLine, form: Form | None) -> None:
        wanted = form[:2] if form else (len(line.lines) * (line.rule is _R.SEQUENT), 0)
        if (len(line.lines), len(line.spans)) != wanted:
            kinds = zip(wanted, ("line", "subproof"), strict=True)
            cite = in_series(counted(count, kind) for count, kind in kinds if count) or "nothing"
            ended = [first for first in self.ends if self._has_ended_here(first)]
            how = ""
            if wanted[1]:
                span = (ended[-1], self.ends[ended[-1]]) if ended else (2, 4)
                how = " A subproof is cited by its first and last lines, as in {}-{}.".format(*span)
            elif wanted[0] == 2 and len(line.spans) == 1 and not line.lines:
                how = " Put a comma between lines, as in {}, {}.".format(*line.spans[0])
            lesson = f"{self._lesson(line, form)} " if form else ""
            raise Misstep(ErrorKind.CITATION, f"{lesson}Cite {cite}.{how}")
        for number in line.cited:
            if number >= line.number or number not in self.places:
                message = f"There is no sentence on a line {number} above. Cite earlier lines only."
                raise Misstep(ErrorKind.CITATION, message)
        faults = (*map(self._out_of_reach, line.lines), *map(self._no_subproof, line.spans))
        if fault := next(filter(None, faults), ""):
            raise Misstep(ErrorKind.CITATION, fault)

    def _has_ended_here(self, first: int) -> bool:
        within = self.places[first].within
        return first not in self.open and within[:-1] == self.open[: len(within) - 1]

    def _ended_around(self, within: tuple[int, ...]) -> str:
        first = next((first for first in within if first not in self.open), None)
        return "" if first is None else f"the subproof {first}-{self.ends[first]}, which has ended"

    def _out_of_reach(self, number: int) -> str:
        if ended := self._ended_around(self.places[number].within):
            return (
                f"Line {number} is inside {ended}, so it can no longer be cited. "
                "Derive it again here, or use that subproof as a whole."
            )
        return ""

    def _no_subproof(self, span: Span) -> str:
        first, last = span
        within = self.places[first].within
        if first not in self.ends:
            inside = f" The one that it is in begins on line {within[-1]}." if within else ""
            return f"Line {first} opens no subproof. Cite one from its assumption.{inside}"
        if first in self.open:
            return (
                f"The subproof that begins on line {first} is still open. "
                "End it first, by moving this line out of it."
            )
        if ended := self._ended_around(within[:-1]):
            return f"The subproof {first}-{last} is inside {ended}, so it can no longer be cited."
        end = self.ends[first]
        if self.places[end].within != within:
            return (
                f"The subproof that begins on line {first} ends inside another subproof. "
                f"After line {end}, give it a last line of its own."
            )
        if last != end:
            return (
                f"The subproof that begins on line {first} ends on line {end}, so cite "
                f"{first}-{end}. What it shows must be its last line."
            )
        return ""

    def _formula(self, number: int) -> Formula:
        formula = self.places[number].formula
        assert formula is not None
        return formula

    def _cited(self, line: FitchLine) -> list[Formula]:
        return list(map(self._formula, line.cited))

    def _orders(self, line: FitchLine, form: Form) -> Iterator[FitchLine]:
        orders = [line.lines] if form is POOLING else permutations(line.lines)
        for lines, spans in product(orders, permutations(line.spans)):
            same = (lines, spans) == (line.lines, line.spans)
            ordered = line if same else replace(line, lines=lines, spans=spans)
            if form.fits(line.formula, *self._cited(ordered)):
                yield ordered

    def _misfit(self, line: FitchLine, form: Form) -> str:
        def shown(number: int) -> str:
            return self.notation.show(self._formula(number))

        facts = [f"line {number} is {shown(number)}" for number in dict.fromkeys(line.lines)]
        facts += [f"{i}-{j} goes from {shown(i)} to {shown(j)}" for i, j in line.spans]
        here = f" Here {'; '.join(facts)}." if facts else ""
        return f"{self._lesson(line, form)}{here}{self._other_rule(line) or self._follows(line)}"

    def _other_rule(self, line: FitchLine) -> str:
        shape = (len(line.lines), len(line.spans))
        unrestricted = self._allowed - {_R.ALL_I, _R.SOME_E}
        for rule, form in FORMS.items():
            if (
                rule in unrestricted
                and form[:2] == shape != (0, 0)
                and any(self._orders(line, form))
            ):
                return f" This step is {self.rules[rule]}."
        return ""

    def _follows(self, line: FitchLine) -> str:
        if line.spans or line.rule is _R.ALL_I or not self._explanations_left:
            return ""
        self._explanations_left -= 1
        sequent = Sequent(tuple(self._cited(line)), line.formula)
        try:
            countermodel = find_countermodel(sequent)
        except OverBudget:
            return ""
        if countermodel is not None:
            case = describe(countermodel, sequent, show_term=self.notation.show_term)
            return f" This does not follow{f': {case}' if case else ''}."
        may = "follows" if is_decidable(sequent) else "may follow"
        return f" This {may}, but not by {self.rules[line.rule]}."

    def _borrowed(self, line: FitchLine) -> str:
        found = catalogue.matching(self._cited(line), line.formula, self.system.predicate_catalogue)
        if entry := next(found, None):
            premisses = ", ".join(map(self.notation.show, entry.sequent.premisses))
            shown = f"{premisses} ⊢ {self.notation.show(entry.sequent.conclusion)}".strip()
            return f"An instance of {shown}."
        raise Misstep(
            ErrorKind.FORM,
            f"{self.rules[line.rule]} gives an instance of a sequent in the catalogue, from a line "
            "for each of its premisses. None fits, so derive this in smaller steps.",
        )

    def _require_fresh(self, line: FitchLine) -> None:
        cited = self._cited(line)
        places = {}
        if line.rule is _R.ALL_I:
            name = forms.instance_name(line.formula, Quantifier.ALL, cited[0])
        else:
            name = forms.instance_name(cited[0], Quantifier.SOME, cited[1])
            places[f"the existential on line {line.lines[0]}"] = cited[0]
        places["the sentence that it gives"] = line.formula
        for kind, numbers in (("premiss", self.premisses), ("open assumption", self.open)):
            known = ((n, self.places[n].formula) for n in numbers)
            places |= {f"the {kind} on line {n}": formula for n, formula in known if formula}
        for place, formula in places.items():
            if name and name in names(formula):
                shown, rule = self.notation.show_term(name), self.rules[line.rule]
                repair = f"Work with a new name, such as {self._unused_name()}"
                if formula is line.formula and line.rule is _R.ALL_I:
                    repair = f"Put the variable for every {shown}"
                elif formula is line.formula:
                    repair = f"Get rid of {shown} inside the subproof, by {self.rules[_R.SOME_I]}"
                raise Misstep(
                    ErrorKind.RESTRICTION,
                    f"{rule} needs a fresh name, but {shown} occurs in {place}. {repair}.",
                )

    def _unused_name(self) -> str:
        used = set().union(*(names(each.formula) for each in self.places.values() if each.formula))
        letters = self.notation.names
        free = (letter for letter in letters if self.notation.read_name(letter) not in used)
        return next(free, f"{letters[0]}_1")
