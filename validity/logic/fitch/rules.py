"""The rules of a Fitch proof, what each costs at a table, and a book's names for them."""

import re
from collections.abc import Mapping
from enum import StrEnum

from validity.logic.grammar import AND, IF, IFF, NOT, OR
from validity.logic.rules import Rule, System
from validity.logic.words import with_signs


class FitchRule(StrEnum):
    """The values are stored with problems."""

    PREMISS = "premiss"
    ASSUMPTION = "assumption"
    REITERATION = "reiteration"
    AND_I = "and-i"
    AND_E = "and-e"
    OR_I = "or-i"
    OR_E = "or-e"
    IF_I = "if-i"
    IF_E = "if-e"
    IFF_I = "iff-i"
    IFF_E = "iff-e"
    NOT_I = "not-i"
    NOT_E = "not-e"
    INDIRECT = "indirect"
    EXPLOSION = "explosion"
    ALL_E = "all-e"
    ALL_I = "all-i"
    SOME_I = "some-i"
    SOME_E = "some-e"
    ID_I = "id-i"
    ID_E = "id-e"
    TOLLENS = "tollens"
    DOUBLE_NOT_E = "double-not-e"
    SYLLOGISM = "syllogism"
    MIDDLE = "middle"
    DE_MORGAN = "de-morgan"
    CONVERSION = "conversion"
    DOUBLE_NOT = "double-not"
    DEFINITION = "definition"
    THEOREM = "theorem"
    SEQUENT = "sequent"


_R = FitchRule
ASSUMING = (_R.PREMISS, _R.ASSUMPTION)
ALWAYS = frozenset({*ASSUMING, _R.REITERATION})
DERIVED = frozenset(
    {_R.TOLLENS, _R.DOUBLE_NOT_E, _R.SYLLOGISM, _R.MIDDLE, _R.DE_MORGAN, _R.CONVERSION}
)
AT_TABLES_ONLY = frozenset({_R.DOUBLE_NOT, _R.DEFINITION, _R.THEOREM, _R.SEQUENT})
"""Lemmon's other steps. Without them some mats would have a proof in his book alone."""
BASIC = frozenset(FitchRule) - DERIVED - AT_TABLES_ONLY

STANDS_FOR: Mapping[FitchRule, tuple[Rule, ...]] = {
    _R.PREMISS: (Rule.A,),
    _R.ASSUMPTION: (Rule.A,),
    _R.REITERATION: (Rule.A,),
    _R.AND_I: (Rule.AND_I,),
    _R.AND_E: (Rule.AND_E,),
    _R.OR_I: (Rule.OR_I,),
    _R.OR_E: (Rule.OR_E,),
    _R.IF_I: (Rule.CP,),
    _R.IF_E: (Rule.MPP,),
    _R.IFF_I: (Rule.DF, Rule.CP, Rule.AND_I),
    _R.IFF_E: (Rule.DF, Rule.AND_E, Rule.MPP),
    _R.NOT_I: (Rule.RAA,),
    _R.NOT_E: (Rule.AND_I,),
    _R.INDIRECT: (Rule.RAA,),
    _R.EXPLOSION: (Rule.RAA,),
    _R.ALL_E: (Rule.UE,),
    _R.ALL_I: (Rule.UI,),
    _R.SOME_I: (Rule.EI,),
    _R.SOME_E: (Rule.EE,),
    _R.ID_I: (Rule.ID_I,),
    _R.ID_E: (Rule.ID_E,),
    _R.TOLLENS: (Rule.MTT,),
    _R.DOUBLE_NOT: (Rule.DN,),
    _R.DOUBLE_NOT_E: (Rule.DN,),
    _R.DEFINITION: (Rule.DF,),
    _R.THEOREM: (Rule.TI,),
    _R.SEQUENT: (Rule.SI,),
    _R.SYLLOGISM: (Rule.SI,),
    _R.MIDDLE: (Rule.TI, Rule.OR_E),
    _R.DE_MORGAN: (Rule.SI,),
    _R.CONVERSION: (Rule.SI,),
}
"""The rules of Lemmon's that a game must have for each. A rule's namesake comes first."""


def allowed_in(system: System) -> frozenset[FitchRule]:
    if system.own_rules is not None:
        return ALWAYS | frozenset(map(FitchRule, system.own_rules))
    rules = {rule for rule, needs in STANDS_FOR.items() if system.rules.issuperset(needs)}
    if not system.predicate_catalogue:
        rules.discard(_R.CONVERSION)
    return frozenset(rules if system.in_game else rules - AT_TABLES_ONLY)


def for_exercise(rules: frozenset[FitchRule]) -> System:
    return System(frozenset(Rule), in_game=False, loose=True, own_rules=frozenset(map(str, rules)))


_SIGNS = {"¬": NOT, "∧": AND, "∨": OR, "→": IF, "↔": IFF, "∀": "[∀AU]", "∃": "[∃E]", "=": "="}
_ENDINGS = {"I": "(?i:introduction|intro|i)", "E": "(?i:elimination|elim|e)"}
_COMMAND_OR_WORD = re.compile(r"(?i)\\[a-z]+(?=[ {}]*[IE]\b)|\b(?:not|and|or|iff)(?=-?[IE]\b)")


def _spelling(name: str) -> str:
    if len(name) == 2 and name[0] in _SIGNS and name[1] in _ENDINGS:
        # A letter that stands for a sign could end the formula, so no space may follow it.
        return f"(?:{_SIGNS[name[0]]})(?:(?<![A-Z])[ -])?{_ENDINGS[name[1]]}"
    return "(?i:" + re.escape(name).replace("↔", f" ?(?:{IFF})") + ")"


class RuleNames:
    def __init__(self, names: Mapping[FitchRule, str]) -> None:
        self._own = {rule: each.split()[0] for rule, each in names.items()}
        self.aliases = names
        spellings = {rule: "|".join(map(_spelling, each.split())) for rule, each in names.items()}
        self.pattern = "|".join(spellings.values())
        self._named = re.compile("|".join(f"(?P<{r.name}>{s})" for r, s in spellings.items()))

    def __getitem__(self, rule: FitchRule) -> str:
        return self._own[rule]

    def listed(self, rules: frozenset[FitchRule]) -> list[str]:
        return [name for rule, name in self._own.items() if rule in rules]

    def named(self, text: str) -> FitchRule | None:
        signed = _COMMAND_OR_WORD.sub(
            lambda word: with_signs(word[0].lower()), text.strip(" .,:()")
        )
        found = self._named.fullmatch(signed)
        return FitchRule[found.lastgroup] if found and found.lastgroup else None
