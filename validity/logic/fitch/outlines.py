"""A Fitch proof while it is being built: lines in subproofs, which are numbered last of all."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from validity.logic.fitch.proofs import FitchLine
from validity.logic.fitch.rules import ASSUMING, FitchRule
from validity.logic.formulas import Formula


@dataclass(eq=False)
class Node:
    scope: "Scope"
    formula: Formula
    rule: FitchRule
    lines: tuple["Node", ...] = ()
    subproofs: tuple["Scope", ...] = ()


@dataclass(eq=False)
class Scope:
    """A subproof, or with no parent the whole proof. A subproof joins its parent only with the
    line that cites it, so lines can go on being added above it."""

    parent: "Scope | None" = None
    nodes: list[Node] = field(default_factory=list)

    def add(self, formula: Formula, rule: FitchRule, *cited: "Node | Scope") -> Node:
        lines = tuple(each for each in cited if isinstance(each, Node))
        subproofs = tuple(each for each in cited if isinstance(each, Scope))
        self.nodes.append(Node(self, formula, rule, lines, subproofs))
        return self.nodes[-1]

    def assuming(self, formula: Formula) -> Node:
        """The first line of a new subproof."""
        return Scope(self).add(formula, FitchRule.ASSUMPTION)

    def ending_with(self, node: Node) -> "Scope":
        if self.nodes[-1] is not node:
            self.add(node.formula, FitchRule.REITERATION, node)
        return self

    @property
    def outward(self) -> list["Scope"]:
        """This, and each that it is in."""
        return [self, *self.parent.outward] if self.parent else [self]

    @property
    def assumed(self) -> list[Formula]:
        """The premisses and the open assumptions."""
        return [n.formula for scope in self.outward for n in scope.nodes if n.rule in ASSUMING]

    def _in_order(self, depth: int) -> Iterator[tuple[Node, int]]:
        for node in self.nodes:
            for subproof in node.subproofs:
                yield from subproof._in_order(depth + 1)
            yield node, depth

    def numbered(self) -> tuple[FitchLine, ...]:
        ordered = list(self._in_order(0))
        number = {node: place for place, (node, _) in enumerate(ordered, 1)}
        return tuple(
            FitchLine(
                number[node],
                depth,
                node.formula,
                node.rule,
                tuple(number[each] for each in node.lines),
                tuple((number[each.nodes[0]], number[each.nodes[-1]]) for each in node.subproofs),
            )
            for node, depth in ordered
        )
