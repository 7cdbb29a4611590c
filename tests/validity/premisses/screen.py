"""What a deal of set premisses must pass. Searches stop by steps, so any machine agrees."""

from dataclasses import replace

from games.engine.budget import Budget
from validity.engine.actions import Added
from validity.engine.basis import _rules_used
from validity.engine.mat import Mat
from validity.engine.squares import read_squares
from validity.logic.formulas import Sequent
from validity.logic.padding import first_padding
from validity.logic.rules import Rule, system
from validity.search.bases import Found, search
from validity.search.prover import Invalid, prove

BORROWING = frozenset({Rule.TI, Rule.SI})
STEPS = 1500
"""About as far as a computer player looks, so that it can find a basis too."""
SECONDS = 5


def rules_used(lines):
    """The rule of the last line, and of each line that it depends on. TI counts as SI."""
    return [Rule.SI if rule in BORROWING else rule for rule in _rules_used(lines).elements()]


def sequent_of(lines):
    premisses = (line.formula for line in lines if line.number in lines[-1].assumptions)
    return Sequent(tuple(premisses), lines[-1].formula)


def is_substantive(lines):
    """Two or more paid steps, no padding, and no premiss that the conclusion could do without."""
    if sum(bool(rule.squares) for rule in rules_used(lines)) < 2 or first_padding(lines):
        return False
    sequent = sequent_of(lines)
    all_ = sequent.premisses
    fewer = (replace(sequent, premisses=all_[:n] + all_[n + 1 :]) for n in range(len(all_)))
    return all(isinstance(prove(each, Budget(1)), Invalid) for each in fewer)


def _basis(mat, game, added=Added.ANY, without=frozenset(), steps=STEPS):
    whole = system(game, no_padding=True)
    found = search(mat, added, replace(whole, rules=whole.rules - without), Budget(SECONDS), steps)
    return found if isinstance(found, Found) else None


def _naming(mat, rule):
    """The mat with the rule's name in a new Necessary row, or None if it cannot be spelt."""
    row, left = read_squares(" ".join(rule.squares)), list(mat.available)
    for square in row:
        if square.plain not in left:
            return None
        left.remove(square.plain)
    return Mat(tuple(left), (*mat.necessary, row))


def is_too_easy(deal, game):
    """Whether the search knows a basis two squares away, or a cheap one by a single paid rule.

    No rule is named yet, so a basis within two squares is one rule's name and nothing else.
    """
    mat = Mat(deal.squares, deal.premisses)
    paid = frozenset(rule for rule in system(game).rules if rule.squares)
    for rule in sorted(paid):
        if named := _naming(mat, rule):
            if _basis(named, game, Added.NONE, steps=STEPS // 6):
                return True
            found = _basis(named, game, without=paid - {rule}, steps=STEPS // 6)
            if found and not is_substantive(found.lines):
                return True
    return False


def screen(deal, game, intended=frozenset(Rule), wanted=frozenset(Rule)):
    """A proof that the mat is possible and the rules that it needs, or None if the deal fails.

    The proof must keep to the `intended` paid rules, since others make a roundabout exercise, and
    must need a `wanted` one. SI can stand in for almost any rule, so needs are tested without it.
    """
    mat = Mat(deal.squares, deal.premisses)
    found = _basis(mat, game, without=frozenset() if Rule.SI in intended else BORROWING)
    used = set(rules_used(found.lines)) - {Rule.A} if found else set()
    if used.isdisjoint(wanted) or any(rule.squares for rule in used.difference(intended)):
        return None

    def without(rules):
        return {r: _basis(mat, game, without=BORROWING | {r}, steps=STEPS // 4) for r in rules}

    others = without(used.intersection(wanted))
    if all(others.values()) or is_too_easy(deal, game):
        return None
    others |= without(used.difference(wanted))
    if not all(is_substantive(each.lines) for each in (found, *others.values()) if each):
        return None
    return found, frozenset(rule for rule, other in others.items() if other is None)
