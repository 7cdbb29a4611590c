"""Lays a statement out as an arrow diagram that fits a phone without being shrunk.

A long path wraps, results that do not fit beside their conditions go below them, and a part
nested too deep for the width is numbered and drawn underneath. Each part is laid out once.
Given the sentences, it is laid out for a wider screen, with their words in the boxes.
"""

from collections import deque
from collections.abc import Callable
from functools import partial

from plainlang.logic.diagram_shapes import (
    LETTER_MARGIN,
    RIGHT_MARGIN,
    Box,
    Figure,
    Frame,
    Role,
    boxed,
    caption,
    headed,
)
from plainlang.logic.diagram_text import wrapped
from plainlang.logic.exploring import Known, applies, truth
from plainlang.logic.form import BOTH_WAYS, EXCEPTIONS
from plainlang.logic.outline import DENIAL, OTHERWISE, WORDING
from plainlang.logic.statements import And, Conditional, Not, Or, Sentence, Sentences, Statement

WIDTH = 292
NARROWEST = 124
"""Room for the widest box inside the widest margins that any one part adds."""

WIDE = 488
_NARROWEST_WIDE = 220
_SHORT_SENTENCE = 60
_SHORT_BOX = 200
"""Sentences of so few characters get boxes no wider than this, so that two fit in a row."""

GAP = 10
RAIL = 10
INDENT = 22
PADDING = 8


def lay_out(statement: Statement, known: Known, sentences: Sentences | None = None) -> Figure:
    """What is `known` changes what is lit, and never where anything is."""
    layout = _Layout(known, sentences or {})
    figure = Figure()
    figure.put(0, 0, layout.outcome(statement, layout.width, bool(known), Role.RESULT))
    while layout.deferred:
        name, draw = layout.deferred.popleft()
        part = headed(f"{name.upper()} IS", draw(), layout.width, lit=False)
        figure.put(0, figure.bottom + 2 * GAP - part.top, part)
    return figure


class _Layout:
    """In each method, `live` says that everything on the way to this part holds."""

    def __init__(self, known: Known, sentences: Sentences) -> None:
        self.known = known
        self.sentences = sentences
        self.width, self.narrowest = (WIDE, _NARROWEST_WIDE) if sentences else (WIDTH, NARROWEST)
        self.deferred: deque[tuple[str, Callable[[], Figure]]] = deque()
        self.references = 0

    def holds(self, statement: Statement) -> bool:
        return truth(statement, self.known) is True

    def path(self, statement: Statement, width: int, live: bool) -> Figure:
        if box := self.box(statement, Role.CONDITION, width):
            return box
        if width < self.narrowest:
            return self.defer(partial(self.path, statement, self.width, live))
        lit = live and self.holds(statement)
        inner = width - 2 * PADDING
        match statement:
            case And(parts):
                return self.series(parts, width, live)
            case Or(parts):
                return self.parallel(parts, width, live)
            case Not(part):
                return _framed("NOT", self.path(part, inner, live), width, lit)
            case _:
                rule = self.outcome(statement, inner, live, Role.CONDITION)
                return _framed("IT IS SO THAT", rule, width, lit)

    def outcome(self, statement: Statement, width: int, live: bool, role: Role) -> Figure:
        """`role` is that of the sentences at the arrows' ends."""
        if box := self.box(statement, role, width):
            return box
        if width < self.narrowest:
            return self.defer(partial(self.outcome, statement, self.width, live, role))
        inner = width - 2 * PADDING
        match statement:
            case Conditional():
                return self.rule(statement, width, live, role)
            case And(parts) | Or(parts):
                certain = isinstance(statement, And)
                room = (width if certain else inner) - 2 * RAIL
                hung = [self.outcome(part, room, live and certain, role) for part in parts]
                bracket = _bracket(hung, live and certain)
                return bracket if certain else _framed("ANY OF", bracket, width, lit=False)
            case _:
                assert isinstance(statement, Not)
                # A denied conditional asserts no fact, so no path through it is ever open.
                denied = self.outcome(statement.part, inner, False, role)
                return _framed(DENIAL, denied, width, lit=False)

    def box(self, statement: Statement, role: Role, width: int) -> Figure | None:
        match statement:
            case Sentence(letter):
                text = letter
            case Not(Sentence(letter)):
                text = f"NOT {letter}"
            case _:
                return None
        words = self.sentences.get(letter, "")
        if len(words) <= _SHORT_SENTENCE:
            width = min(width, _SHORT_BOX)
        lines = wrapped(words, width - LETTER_MARGIN - RIGHT_MARGIN) if words else ()
        return boxed(Box(text, role, letter, truth(statement, self.known), lines))

    def defer(self, draw: Callable[[], Figure]) -> Figure:
        self.references += 1
        name = f"Part {self.references}"
        self.deferred.append((name, draw))
        return boxed(Box(name, Role.REFERENCE))

    def series(self, parts: tuple[Statement, ...], width: int, live: bool) -> Figure:
        rows: list[tuple[Figure, bool]] = []
        room = width - 2 * RAIL
        for part in parts:
            step = self.path(part, room, live)
            if not rows or rows[-1][0].width + GAP + step.width > room:
                rows.append((Figure(), live))
            row = rows[-1][0]
            if row.parts:
                row.wire((row.width, row.exit), (row.width + GAP, row.exit), lit=live)
            row.put(row.width, row.exit, step)
            row.exit += step.exit
            live = live and self.holds(part)
        figure = rows[0][0]
        end = figure.width
        for row, lit in rows[1:]:
            turn = figure.bottom + GAP
            y = turn + GAP - row.top
            back = (end + RAIL, figure.exit), (end + RAIL, turn), (2, turn), (2, y)
            figure.wire((end, figure.exit), *back, (RAIL, y), lit=lit)
            figure.put(RAIL, y, row)
            end, figure.exit = RAIL + row.width, y + row.exit
        figure.wire((end, figure.exit), (figure.width, figure.exit), lit=live)
        return figure

    def parallel(self, parts: tuple[Statement, ...], width: int, live: bool) -> Figure:
        branches = [self.path(part, width - 3 * RAIL, live) for part in parts]
        left, start = RAIL // 2, RAIL + RAIL // 2
        right = start + max(branch.width for branch in branches) + RAIL
        figure = Figure(exit=branches[0].exit)
        for part, branch in zip(parts, branches, strict=True):
            lit = live and self.holds(part)
            y = figure.bottom + GAP - branch.top if figure.parts else 0
            out = y + branch.exit
            figure.wire((0, 0), (left, 0), (left, y), (start, y), lit=lit)
            figure.put(start, y, branch)
            rejoin = (right, out), (right, figure.exit), (right + left, figure.exit)
            figure.wire((start + branch.width, out), *rejoin, lit=lit)
        return figure

    def rule(self, rule: Conditional, width: int, live: bool, role: Role) -> Figure:
        opening, then = WORDING[rule.term]
        met = applies(rule, self.known)
        lit = live and met is True
        # BUT OTHERWISE branches off before the conditions, and runs down their left.
        left = RAIL if rule.otherwise else 0
        room = width - left - RAIL
        if rule.term in EXCEPTIONS:
            exception = self.path(rule.condition, room - 2 * PADDING, live)
            path = _framed(opening, exception, room, lit)
        else:
            path = headed(opening, self.path(rule.condition, room, live), room, lit)
        heads = 2 if rule.term in BOTH_WAYS else 1
        indent = INDENT + 6 * (heads - 1)
        result = self.outcome(rule.result, width - left - indent, lit, role)

        figure = Figure()
        figure.wire((0, 0), (left, 0), lit=live)
        figure.put(left, 0, path)
        end, y = figure.width, path.exit
        words = caption(then, 72)
        arrow = max(words.width + 16, 36)
        if end + arrow + result.width <= width:
            figure.put(end + 6, y - words.bottom - 6, words)
            figure.wire((end, y), (end + arrow, y), lit=lit, heads=heads)
            figure.put(end + arrow, y, result)
        else:
            turn = figure.bottom + GAP
            back = (end, y), (end + RAIL, y), (end + RAIL, turn), (left + 4, turn)
            y = _hang(figure, left + indent, then, result, width)
            figure.wire(*back, (left + 4, y), (left + indent, y), lit=lit, heads=heads)
        if rule.otherwise:
            lit = live and met is False
            otherwise = self.outcome(rule.otherwise, width - INDENT, lit, role)
            y = _hang(figure, INDENT, OTHERWISE, otherwise, width, gap=GAP)
            figure.wire((2, 0), (2, y), (INDENT, y), lit=lit, heads=1)
        return figure


def _hang(figure: Figure, x: int, words: str, body: Figure, width: int, gap: int = 16) -> int:
    """Put words and then `body` below all else. Returns the height of the way in to `body`."""
    figure.put(x - GAP, figure.bottom + gap, caption(words, width - x + GAP))
    y = figure.bottom + 4 - body.top
    figure.put(x, y, body)
    return y


def _bracket(results: list[Figure], lit: bool) -> Figure:
    figure = Figure()
    for result in results:
        y = figure.bottom + GAP - result.top if figure.parts else 0
        figure.wire((0, 0), (6, 0), (6, y), (6 + RAIL, y), lit=lit)
        figure.put(6 + RAIL, y, result)
    return figure


def _framed(words: str, body: Figure, width: int, lit: bool) -> Figure:
    """A part that counts as one step of a path, which meets the frame and not its contents."""
    figure, heading = Figure(), caption(words, width - 2 * PADDING)
    figure.put(PADDING, 0, body)
    figure.put(PADDING, body.top - heading.bottom - 4, heading)
    top = figure.top - 4
    figure.put(0, top, Frame(figure.width + PADDING, figure.bottom + PADDING - top, lit))
    return figure
