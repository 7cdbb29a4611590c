"""A statement as a numbered provision, in its own sentences.

Every list is set out, with its AND or OR after each item, so the layout does the work of brackets.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from plainlang.logic.form import BOTH_WAYS, EXCEPTIONS, without_nots
from plainlang.logic.negating import DENIAL, negated
from plainlang.logic.outline import RESULT_FIRST
from plainlang.logic.statements import (
    And,
    Conditional,
    Not,
    Or,
    Sentence,
    Sentences,
    Statement,
    Term,
)

_NUMERALS = (
    (100, "c"),
    (90, "xc"),
    (50, "l"),
    (40, "xl"),
    (10, "x"),
    (9, "ix"),
    (5, "v"),
    (4, "iv"),
    (1, "i"),
)
_NEVER_A_NAME = re.compile(
    r"An?|The|Th(?:is|at|ese|ose|ey|eir|ere)|Its?|He|His|She|Her|Your?|We|Our|No|Any|Each|Every"
    r"|All|Some|Such|Someone"
)


class Line(NamedTuple):
    depth: int
    label: str
    """Such as “(a)”. A line with none goes on with the item above it at the same depth."""
    text: str


@dataclass(frozen=True)
class Redraft:
    lines: tuple[Line, ...]

    @property
    def text(self) -> str:
        return "\n".join(f"{'    ' * depth}{label:<3} {text}" for depth, label, text in self.lines)


def redraft(statement: Statement, sentences: Sentences) -> Redraft:
    """A letter that has no sentence stands for itself."""
    writer, lines = _Writer(sentences), []
    whole = _tidied(statement)
    for number, rule in enumerate(whole.parts if isinstance(whole, And) else [whole], 1):
        first, *rest = _ended(writer.item(rule, 0), ".")
        # A bare letter keeps its case, and so does a word such as "eBay".
        word = first.text.split()[0]
        capital = word.islower() and word[1:] not in (",", ".")
        opening = first.text[0].upper() + first.text[1:] if capital else first.text
        lines += [Line(0, f"({number})", opening), *rest]
    return Redraft(tuple(lines))


def _tidied(statement: Statement, deny: bool = False) -> Statement:
    """With each NOT moved onto a sentence or a rule, and no list or IF nested needlessly."""
    core, denied = without_nots(statement)
    denied ^= deny
    match core:
        case And(parts) | Or(parts):
            kind = And if isinstance(core, And) != denied else Or
            return _list(kind, [_tidied(part, denied) for part in parts])
        case Conditional(condition, result, term, otherwise):
            rule = _unnested(
                Conditional(
                    _tidied(condition), _tidied(result), term, otherwise and _tidied(otherwise)
                )
            )
            return Not(rule) if denied else rule
        case _:
            return Not(core) if denied else core


def _list(kind: type[And] | type[Or], parts: list[Statement]) -> Statement:
    flat: list[Statement] = []
    for part in parts:
        flat += part.parts if isinstance(part, And | Or) and type(part) is kind else [part]
    return kind(tuple(flat))


def _unnested(rule: Conditional) -> Conditional:
    inner = rule.result
    if not (isinstance(inner, Conditional) and _one_way(rule) and _one_way(inner)):
        return rule
    match rule.term in EXCEPTIONS, inner.term in EXCEPTIONS:
        case False, False:
            return Conditional(_list(And, [rule.condition, inner.condition]), inner.result)
        case True, True:
            either = _list(Or, [inner.condition, rule.condition])
            return Conditional(either, inner.result, Term.TRAILING_UNLESS)
        case True, False:
            excepted = Conditional(rule.condition, inner.result, Term.TRAILING_UNLESS)
            return Conditional(inner.condition, _unnested(excepted))
        case _:
            return Conditional(rule.condition, inner)


def _one_way(rule: Conditional) -> bool:
    return not rule.otherwise and rule.term not in BOTH_WAYS


def _simple(statement: Statement) -> bool:
    return isinstance(without_nots(statement)[0], Sentence)


class _Writer:
    def __init__(self, sentences: Sentences) -> None:
        self._sentences = sentences

    def item(self, statement: Statement, depth: int) -> list[Line]:
        numbers = count(1)
        match statement:
            case Conditional():
                return self._rule(statement, depth, numbers)
            case And(parts):
                return self._clause(
                    "both" if len(parts) == 2 else "all of", statement, depth, numbers
                )
            case Or(parts):
                return self._clause(
                    "either" if len(parts) == 2 else "any of", statement, depth, numbers
                )
            case Not(Conditional() as rule):
                return self._clause(DENIAL, rule, depth, numbers)
            case _:
                return [Line(depth, "", self._sentence(statement))]

    def _rule(self, rule: Conditional, depth: int, numbers: Iterator[int]) -> list[Line]:
        condition, result = rule.condition, rule.result
        word = "unless" if rule.term in EXCEPTIONS else "if"
        if rule.term in BOTH_WAYS:
            word = "if and only if"
        if self._can_lead(result) and (rule.term in RESULT_FIRST or word == "unless"):
            return self._clause(f"{self._sentence(result)}, {word}", condition, depth, numbers)
        lines = self._clause(word, condition, depth, numbers)
        if (
            word == "if"
            and not rule.otherwise
            and isinstance(result, Conditional)
            and result.term in EXCEPTIONS
            and self._can_lead(result.result)
        ):
            # This UNLESS says the same whether or not it reaches over the IF.
            opening = f"then {self._sentence(result.result)}, unless"
            return _followed(lines, self._clause(opening, result.condition, depth, numbers), ",")
        lines = _followed(lines, self._clause("then", result, depth, numbers), ",")
        if rule.otherwise:
            other = self._clause("but otherwise", rule.otherwise, depth, numbers)
            lines = _followed(lines, other, ";")
        return lines

    def _can_lead(self, result: Statement) -> bool:
        """A denial in front would seem to reach over the condition that follows."""
        return _simple(result) and not self._sentence(result).startswith(DENIAL)

    def _clause(
        self, opening: str, body: Statement, depth: int, numbers: Iterator[int]
    ) -> list[Line]:
        if _simple(body):
            return [Line(depth, "", f"{opening} {self._sentence(body)}")]
        lines = [Line(depth, "", f"{opening}:")]
        for place, part in enumerate(body.parts if isinstance(body, And | Or) else [body]):
            if place:
                lines = _ended(lines, "; and" if isinstance(body, And) else "; or")
            first, *rest = self.item(part, depth + 1)
            lines += [first._replace(label=_label(depth + 1, next(numbers))), *rest]
        return lines

    def _sentence(self, statement: Statement) -> str:
        core, denied = without_nots(statement)
        letter = core.letter if isinstance(core, Sentence) else ""
        text = " ".join(self._sentences.get(letter, "").split()).strip(" ,;:") or letter
        # An abbreviation, such as "U.S.", keeps its stop.
        if text.endswith(".") and text[-3:-2] != "." and text != ".":
            text = text[:-1]
        first, space, rest = text.partition(" ")
        if _NEVER_A_NAME.fullmatch(first) and not _is_party_a(first, rest):
            text = first.lower() + space + rest
        return negated(text) if denied else text


def _is_party_a(first: str, rest: str) -> bool:
    """As in “A pays B”. A noun after the article seldom ends in a single s."""
    following = rest.partition(" ")[0]
    verb = following.endswith("s") and not following.endswith(("ss", "us"))
    return first == "A" and (verb or following in ("and", "or", "shall", "must", "may"))


def _followed(lines: list[Line], more: list[Line], mark: str) -> list[Line]:
    """Runs on in the same line, unless a list has come between."""
    *earlier, last = _ended(lines, mark)
    if last.depth != more[0].depth:
        return [*earlier, last, *more]
    return [*earlier, last._replace(text=f"{last.text} {more[0].text}"), *more[1:]]


def _ended(lines: list[Line], mark: str) -> list[Line]:
    text = lines[-1].text
    return [*lines[:-1], lines[-1]._replace(text=text if text[-1] == mark else text + mark)]


def _label(depth: int, number: int) -> str:
    """(a), (i), (A), (I), and round again."""
    if depth % 2:
        rounds, place = divmod(number - 1, 26)
        label = chr(ord("a") + place) * (rounds + 1)
    else:
        label = ""
        for value, numeral in _NUMERALS:
            times, number = divmod(number, value)
            label += numeral * times
    return f"({label.upper() if (depth - 1) % 4 > 1 else label})"
