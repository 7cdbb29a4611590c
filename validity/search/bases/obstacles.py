"""Arguments that no proof at all fits a layout. Each must be sound, since "none" rests on them.

TI and SI can stand in for nearly any rule, so a game that has them allows few of these.
"""

from collections.abc import Collection, Sequence

from validity.logic.formulas import PROPOSITIONAL_LETTERS
from validity.logic.rules import Rule, System
from validity.search.bases.detours import Rules
from validity.search.bases.layouts import Layout
from validity.search.bases.polish import Wff, bare, foldings, sides
from validity.search.bases.stock import DARK_BLANK, LIGHT_BLANK, letter_count, take

_LETTERS = frozenset(PROPOSITIONAL_LETTERS)
_PROPOSITIONAL = _LETTERS | {*"-&v>#ie", LIGHT_BLANK, DARK_BLANK}
_POOLING = frozenset({Rule.MPP, Rule.MTT, Rule.CP, Rule.AND_I, Rule.OR_E, Rule.EE, Rule.ID_E})
_BUILDING = {Rule.CP: ">", Rule.AND_I: "&", Rule.OR_I: "v"}
_TAKING_APART = {Rule.MPP: ">", Rule.MTT: ">", Rule.AND_E: "&", Rule.OR_E: "v"}
_BRINGING_IN = _BUILDING | {Rule.UI: "A", Rule.EI: "V", Rule.ID_I: "="}
_NEEDING = _TAKING_APART | {Rule.UE: "A", Rule.EE: "V", Rule.ID_E: "="}
_PLAIN_ELIMINATIONS = frozenset({Rule.MPP, Rule.MTT, Rule.AND_E})
_QUANTIFYING = frozenset({Rule.UE, Rule.UI, Rule.EI})
_CONJUNCTION = frozenset({Rule.AND_I, Rule.AND_E})


def most_premisses(layout: Layout, system: System) -> int | None:
    """The most that a proof could rest on, whatever they are. Negative if there is no proof."""
    rules, stock = layout.rules, layout.stock
    if Rule.SI in system.rules:
        return None
    if not rules & _POOLING:
        # Every line rests on one assumption at most, and a strict RAA discharges that one.
        return 0 if Rule.RAA in layout.owed and not system.loose else 1
    if rules <= _BUILDING.keys() and not (Rule.AND_I in rules and _may_fold(layout, system)):
        # Nothing is ever taken apart, so each step leaves its connective in the conclusion.
        if take(stock, "".join(_BUILDING[rule] for rule in layout.owed)) is None:
            return -1
        joins = sum(stock.count(_BUILDING[rule]) for rule in rules & _POOLING)
        return min(letter_count(stock), 1 + joins + stock.count(LIGHT_BLANK))
    return None


def lacks_squares(layout: Layout, system: System) -> bool:
    """Whether no way to finish the premisses, or to add more, could suit these rules."""
    rules, stock = layout.rules, layout.stock
    needed = "".join(row.signs for row in layout.premisses if row.needed)
    signs = "".join(row.signs for row in layout.premisses) + stock
    if not _PROPOSITIONAL.issuperset(signs):
        return not letter_count(stock)
    # A formula with no letter twice can be made true or false at will, so nothing follows.
    if not letter_count(stock) or not _pairs(signs):
        return True
    if Rule.SI in system.rules:
        return False
    defined = Rule.DF in system.rules
    at_most = signs.replace(LIGHT_BLANK, "-&v>").replace("#", "&>" if defined else "")
    usable = usable_rules(rules, [at_most], system)
    if not usable or not usable.issuperset(layout.owed):
        return True
    if usable == {Rule.RAA} and not system.loose:
        return take(stock, "-&-") is None or not _pairs(stock)
    if usable <= {Rule.MPP, Rule.MTT}:
        # Each part of a premiss is matched by another line or is the conclusion, so has a twin.
        lone = set(needed) - set("->&#" if defined else "->")
        return any(signs.count(sign) == 1 and take(stock, sign) is None for sign in lone)
    if usable <= _BUILDING.keys() and not (
        defined and ("#" in needed or _may_fold(layout, system))
    ):
        # The conclusion repeats each premiss, and so each letter that a premiss still lacks.
        joins = "".join(_BUILDING[rule] for rule in layout.owed)
        left = take(stock, needed.replace("-", "") + joins)
        parts = sum(row.needed for row in layout.premisses) + sum(map(needed.count, "&v>#"))
        return left is None or _pairs(left) < parts - letter_count(needed)
    return False


def _pairs(signs: str) -> int:
    """No fewer than the pairs of like letters."""
    return signs.count(DARK_BLANK) + sum(signs.count(x) // 2 for x in _LETTERS.intersection(signs))


def has_no_start(layout: Layout, system: System) -> bool:
    """Whether there is no premiss, and no rule that can give a line resting on nothing."""
    from_nothing = Rule.TI in system.rules or layout.rules & {Rule.CP, Rule.RAA, Rule.ID_I}
    return not layout.premisses and not from_nothing


def _may_fold(layout: Layout, system: System) -> bool:
    return Rule.DF in system.rules and take(layout.stock, "#") is not None


def usable_rules(rules: Rules, premisses: Sequence[Wff], system: System) -> Rules:
    """Without the elimination rules that no line could ever suit. Df.↔ is already spelt out."""
    assumes_anything = rules & {Rule.CP, Rule.RAA} or {Rule.OR_I, Rule.OR_E} <= rules
    if Rule.SI in system.rules or assumes_anything:
        return rules
    signs = "".join((*premisses, *(_BRINGING_IN.get(rule, "") for rule in rules)))
    if "-" not in signs:
        rules -= {Rule.MTT}
    return frozenset(r for r in rules if r not in _NEEDING or _NEEDING[r] in signs)


def cannot_hold(layout: Layout, rules: Rules, needed: Sequence[Wff], system: System) -> bool:
    """Whether the rules only build, and the stock cannot spell all that they would build."""
    if Rule.SI in system.rules or not rules <= _BUILDING.keys():
        return False
    if _may_fold(layout, system) and (Rule.AND_I in rules or "&>" in "".join(needed)):
        return False
    whole = "".join((*map(bare, needed), *(_BUILDING[rule] for rule in layout.owed)))
    left = take(layout.stock, whole)
    if left is None or all(take(layout.stock, _BUILDING[rule]) is None for rule in rules):
        return True
    # A conclusion with so many connectives has one part more, and each part has a letter.
    joins = max(1, len(layout.owed))
    if letter_count(left) < joins + 1 - len(needed):
        return True
    owed_joins = sum(rule in _POOLING for rule in layout.owed)
    spare = sum(left.count(_BUILDING[rule]) for rule in rules & _POOLING) + left.count(LIGHT_BLANK)
    return owed_joins + spare < len(needed) - 1


def only_eliminates(rules: Rules, system: System) -> bool:
    """Whether every line of every proof is among the `Facts`."""
    return Rule.SI not in system.rules and rules <= {*_PLAIN_ELIMINATIONS, Rule.UE}


def keeps_what_it_builds(rules: Rules, system: System, disguised: bool) -> bool:
    """Whether no connective that is put in can be taken out again, and `Facts` misses no piece.

    &E straight after &I is padding, unless Df.↔ has `disguised` the line between the two.
    """
    if Rule.SI in system.rules or not rules <= {*_BUILDING, *_PLAIN_ELIMINATIONS, *_QUANTIFYING}:
        return False
    if rules & {Rule.CP, Rule.UI} and rules & {Rule.MPP, Rule.MTT}:
        return False
    return not rules >= _CONJUNCTION or (
        system.no_padding and not disguised and Rule.UI not in rules
    )


def is_direct(rules: Rules, system: System, disguised: bool) -> bool:
    """Whether the `Prover` misses no proof."""
    return not rules & _QUANTIFYING and keeps_what_it_builds(rules, system, disguised)


def may_disguise(layout: Layout, rules: Rules, known: Collection[Wff], system: System) -> bool:
    """Whether Df.↔ could rewrite some line that stays in a premiss or in the conclusion."""
    if Rule.DF not in system.rules:
        return False
    spelt = any(take(layout.stock, signs) is not None for signs in ("#", "&>>"))
    invented = spelt and bool(rules & {Rule.CP, Rule.OR_I})
    return invented or _has_converses(known) or any(map(foldings, known))


def may_fold_pieces(layout: Layout, rules: Rules, known: Collection[Wff], system: System) -> bool:
    """Whether two lines that &I joins could be written as one double arrow."""
    renamed_or_made = bool(rules & {Rule.CP, *_QUANTIFYING}) or _has_converses(known)
    return Rule.AND_I in rules and _may_fold(layout, system) and renamed_or_made


def _has_converses(known: Collection[Wff]) -> bool:
    return any(wff[0] == ">" and ">" + "".join(sides(wff)[::-1]) in known for wff in known)
