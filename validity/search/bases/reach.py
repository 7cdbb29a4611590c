"""Conclusions that are out of reach of a layout's rules, even if they follow from its premisses."""

from collections.abc import Collection, Sequence
from functools import reduce
from operator import and_

from validity.logic.rules import Rule, System
from validity.search.bases.detours import Rules
from validity.search.bases.polish import INTRODUCED, Wff
from validity.search.bases.worlds import EVERYWHERE, truth

_MISREADINGS = (
    ("v", "&", {Rule.OR_I}),
    ("&", "v", {Rule.AND_E, Rule.RAA}),
    (">", "&", {Rule.CP}),
    ("V", "A", {Rule.EI}),
    ("A", "V", {Rule.UE}),
    ("=", "F", {Rule.ID_I, Rule.ID_E}),
)
"""A sign, another, and the only rules that would be unsound if the first meant the second."""
_DROPPING = (
    {Rule.MPP},
    {Rule.MTT},
    {Rule.RAA},
    {Rule.AND_I, Rule.AND_E},
    {Rule.OR_I, Rule.OR_E},
    {Rule.UI, Rule.UE},
    {Rule.EI, Rule.EE},
)
"""Rules that can be rid of a line, or part of one, which an introduction has built."""


class Reach:
    """Every formula given to it has Df.↔ spelt out, if the game has that."""

    def __init__(
        self, premisses: Sequence[Wff], rules: Rules, owed: Collection[Rule], system: System
    ) -> None:
        self._traces: set[str] = set()
        self._misread: list[tuple[str, str, int]] = []
        if Rule.SI in system.rules:
            return
        if not any(dropping <= rules for dropping in _DROPPING):
            self._traces = {INTRODUCED[rule] for rule in owed if rule in INTRODUCED}
        for sign, other, unsound in _MISREADINGS:
            if rules.isdisjoint(unsound):
                truths = (truth(premiss.replace(sign, other)) for premiss in premisses)
                self._misread.append((sign, other, reduce(and_, truths, EVERYWHERE)))

    def may_include(self, conclusion: Wff) -> bool:
        """False only if no proof has this conclusion."""
        return self._traces.issubset(conclusion) and not any(
            worlds & ~truth(conclusion.replace(sign, other))
            for sign, other, worlds in self._misread
        )
