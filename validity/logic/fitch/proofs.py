"""A Fitch proof as text: numbered with bars, or indented with colons."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from games.engine.refusals import Malformed
from validity.logic.errors import CITES_A_GAP, ErrorKind, Misstep
from validity.logic.fitch.notation import Notation
from validity.logic.fitch.rules import STANDS_FOR, FitchRule, RuleNames
from validity.logic.formulas import Formula
from validity.logic.keyboards import plain
from validity.logic.layouts import headed
from validity.logic.proofs import MAX_LINE_CHARACTERS, MAX_LINES
from validity.logic.rule_names import rule_named

DIVIDER = "--"
"""On a line of its own it ends a subproof, and takes a number."""

_HEAD = re.compile(r"( *)(?:\(?([0-9]{1,4})[.):]?)?((?: *[|│])*)( *)")
_RULING = re.compile(r"[-_|│├└─+ ]*")
_CITED = r"[0-9]{1,4}(?:(?:[ ,;-]{1,4}| and )[0-9]{1,4}){0,11}"
_CITATIONS = re.compile(rf"\(?({_CITED})\)?")
_SPAN = re.compile(r"([0-9]+)(?: ?--? ?([0-9]+))?")
_LONGEST_JUSTIFICATION = 100

Span = tuple[int, int]


class Row(NamedTuple):
    """A line as it was typed."""

    depth: int
    """How many subproofs it is in."""
    number: str
    formula: str
    justification: str


@dataclass(frozen=True, slots=True)
class FitchLine:
    number: int
    depth: int
    formula: Formula
    rule: FitchRule
    lines: tuple[int, ...] = ()
    spans: tuple[Span, ...] = ()

    @property
    def cited(self) -> tuple[int, ...]:
        """Its lines, and then the first and last of each of its subproofs."""
        return (*self.lines, *(number for span in self.spans for number in span))

    @property
    def citations(self) -> list[str]:
        return [*map(str, self.lines), *(f"{first}-{last}" for first, last in self.spans)]


class _Typed(NamedTuple):
    indent: int
    bars: int
    number: str
    formula: str
    justification: str


class ProofText:
    """Reads and writes proofs in one book's words."""

    def __init__(self, notation: Notation, rules: RuleNames) -> None:
        self._notation, self._rules = notation, rules
        rule = rf"(?:{rules.pattern}|(?i:\\[a-z]+ ?|not-?|and-?|or-?|iff-?)[IE])"
        self._ending = re.compile(rf" (?:{rule}(?:[ ,.]*\(?{_CITED}\)?)?|{_CITED}[ ,]*{rule})\.?$")

    def split(self, text: str) -> list[Row]:
        """Raises `Malformed` if it has too many lines."""
        lines = (line for line in headed(text)[1].splitlines() if line.strip())
        typed = [self._split_line(line) for line in islice(lines, 2 * MAX_LINES + 1)]
        if barred := any(each.bars for each in typed):
            # Lines that are only drawn, such as the one under the premisses, take no number.
            typed = [each for each in typed if each.number or each.formula not in ("", DIVIDER)]
        if len(typed) > MAX_LINES or next(lines, None):
            raise Malformed(f"A proof may have at most {MAX_LINES} lines.")
        depths = self._by_bars(typed) if barred else self._by_indents(typed)
        return [Row(depth, *each[2:]) for depth, each in zip(depths, typed, strict=True)]

    def _split_line(self, line: str) -> _Typed:
        if len(line.strip()) > MAX_LINE_CHARACTERS:
            return _Typed(0, 0, "", line.strip(), "")
        line = plain(line.expandtabs(4)).rstrip()
        head = _HEAD.match(line)
        assert head
        before, number, bars, after = head.groups("")
        rest = line[head.end() :]
        place = (len(after if number else before), len(bars.replace(" ", "")), number)
        if rest and _RULING.fullmatch(rest) and "_|_" not in rest:
            return _Typed(*place, DIVIDER, "")
        if ":" in rest:
            formula, _, justification = rest.rpartition(":")
        elif found := self._ending.search(
            spaced := " ".join(rest.split()), max(0, len(spaced) - _LONGEST_JUSTIFICATION)
        ):
            formula, justification = spaced[: found.start()], found[0]
        else:
            formula, _, justification = rest.partition("  ")
        return _Typed(*place, " ".join(formula.split()), " ".join(justification.split()))

    def _rule_in(self, justification: str) -> FitchRule | None:
        return self._rules.named(_CITATIONS.sub("", justification[:_LONGEST_JUSTIFICATION], 1))

    def _by_bars(self, typed: list[_Typed]) -> list[int]:
        """The bar down the whole proof may be left out."""
        premissed = typed and self._rule_in(typed[0].justification) is FitchRule.PREMISS
        outer = min([1, *(each.bars for each in (typed[:1] if premissed else typed))])
        return [max(0, each.bars - outer) for each in typed]

    def _by_indents(self, typed: list[_Typed]) -> Iterator[int]:
        """A proof may all be indented, unless it is still in the subproof with which it begins."""
        least = min((each.indent for each in typed if each.formula != DIVIDER), default=0)
        assumes = typed and self._rule_in(typed[0].justification) is FitchRule.ASSUMPTION
        levels = [0 if assumes and typed[0].indent == least and not typed[0].number else least]
        for each in typed:
            inside = len(levels)
            while len(levels) > 1 and each.indent < levels[-1]:
                levels.pop()
            if each.formula == DIVIDER:
                if 1 < len(levels) == inside:
                    levels.pop()
            elif each.indent > levels[-1]:
                levels.append(each.indent)
            yield len(levels) - 1

    def read_justification(self, text: str) -> tuple[FitchRule, tuple[int, ...], tuple[Span, ...]]:
        """Raises `Misstep`."""
        cited = _CITATIONS.search(text[:_LONGEST_JUSTIFICATION])
        name = text.replace(cited[0], "", 1).strip() if cited else text
        if (rule := self._rules.named(name)) is None:
            raise Misstep(ErrorKind.SYNTAX, self._no_rule(name))
        found = _SPAN.findall(cited[1]) if cited else []
        lines = tuple(int(first) for first, last in found if not last)
        return rule, lines, tuple((int(first), int(last)) for first, last in found if last)

    def _no_rule(self, name: str) -> str:
        rules = self._rules
        if "?" in name:
            return CITES_A_GAP
        if other := rule_named(name[:_LONGEST_JUSTIFICATION]):
            own = [rules[rule] for rule, needs in STANDS_FOR.items() if needs == (other,)]
            return f"This book does not have the name {name[:30]}. Write {' or '.join(own[:2])}."
        fault = f"{name[:30]!r} is not a rule" if name else "The rule is missing"
        return (
            f"{fault}. End the line with a rule and the lines that it cites, as in "
            f"{rules[FitchRule.IF_E]} 1, 2. A premiss is {rules[FitchRule.PREMISS]}, and an "
            f"assumption {rules[FitchRule.ASSUMPTION]}."
        )

    def row(self, line: FitchLine) -> Row:
        justification = f"{self._rules[line.rule]} {', '.join(line.citations)}".strip()
        return Row(line.depth, str(line.number), self._notation.show(line.formula), justification)

    def write(self, lines: Iterable[FitchLine]) -> str:
        return write_rows(map(self.row, lines))


def write_rows(rows: Iterable[Row]) -> str:
    return "\n".join(
        f"{number} {'| ' * (depth + 1)}{formula}   {justification}".strip()
        for depth, number, formula, justification in rows
    )
