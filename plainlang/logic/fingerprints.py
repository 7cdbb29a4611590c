"""A short name for what a statement says, so that a class's readings are sorted without comparing
each with every other."""

from functools import cache
from hashlib import sha256

from games.engine.refusals import OverBudget
from plainlang.logic.form import letters_of
from plainlang.logic.sameness import Sameness
from plainlang.logic.statements import Statement
from plainlang.logic.truth_functions import ALWAYS
from plainlang.logic.writing import to_notation

_BUDGET = 20_000


def _digest(*parts: str) -> str:
    return sha256(" ".join(parts).encode()).hexdigest()[:32]


def fingerprint(statement: Statement) -> str:
    """The same for two norms just when one would be congratulated as a guess at the other, except
    that one too intricate to work out matches only its own wording. Instructors' marks are stored
    under it, so it must never change."""
    same = Sameness(sorted(letters_of(statement)), _BUDGET)

    @cache
    def name(function: int) -> str:
        if function < 0:
            return f"-{name(-function)}"
        if function == ALWAYS:
            return "true"
        place, if_not, if_so = same.parts(function)
        return _digest(same.letters[place], name(if_not), name(if_so))

    try:
        effect = same.key(statement)
    except OverBudget:
        return _digest("worded", to_notation(statement))
    assert effect, "Only a norm has a fingerprint."
    results, cases = sorted(map(str, effect.results)), sorted(map(name, effect.open_cases))
    return _digest(name(effect.rules), *results, "open", *cases)
