"""The lines that are written already, as subproofs within subproofs."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from validity.logic.fitch.proofs import FitchLine
from validity.logic.fitch.rules import ASSUMING
from validity.search.fitch.steps import Maker, Step, Subproof
from validity.search.goals.nodes import Node


@dataclass(eq=False)
class Draft:
    """The whole proof so far, or one of its subproofs."""

    depth: int = 0
    steps: dict[int, Step] = field(default_factory=dict)
    """Its own lines, by number."""
    ended: dict[tuple[int, int], Subproof] = field(default_factory=dict)
    """The subproofs in it that can be cited, by span. One that is open can be, as it stands."""
    open: "Draft | None" = None

    @property
    def first(self) -> int:
        return next(iter(self.steps))

    @property
    def assumed(self) -> Node:
        return self.steps[self.first].node

    @property
    def inward(self) -> list["Draft"]:
        """This, and each subproof that is open in it."""
        return [self, *self.open.inward] if self.open else [self]


def read_draft(lines: Iterable[FitchLine], depth: int, maker: Maker) -> Draft:
    """For right lines, after the last of which `depth` subproofs are open."""
    stack = [Draft()]
    steps: dict[int, Step] = {}
    spans: dict[tuple[int, int], Subproof] = {}

    def offer(inner: Draft, continues: int = 0) -> None:
        span = inner.first, next(reversed(inner.steps))
        if span[1] == next(reversed(steps)):
            last = steps[span[1]]
            whole = Subproof(inner.assumed, last, last.rests - {inner.assumed}, 0, continues)
            spans[span] = stack[inner.depth - 1].ended[span] = whole

    def end_beyond(depth: int) -> None:
        while len(stack) > depth + 1:
            offer(stack.pop())
            stack[-1].open = None

    for line in lines:
        node = maker.nodes.of(line.formula)
        assumes = line.rule in ASSUMING
        end_beyond(line.depth - 1 if assumes and line.depth else line.depth)
        if len(stack) == line.depth:
            stack[-1].open = inner = Draft(line.depth)
            stack.append(inner)
        cited: list[Step | Subproof] = [steps[number] for number in line.lines]
        cited += [spans[span] for span in line.spans]
        rests = frozenset[Node]().union(*(each.rests for each in cited))
        step = maker.assume(node) if assumes else Step(node, line.rule, tuple(cited), rests)
        steps[line.number] = stack[-1].steps[line.number] = step
    end_beyond(depth)
    if depth:
        offer(stack[-1], 1 << depth)
    return stack[0]
