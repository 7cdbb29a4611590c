"""A key that two statements share just when one would be congratulated as a guess at the other."""

from typing import NamedTuple

from plainlang.logic.rules import branches
from plainlang.logic.statements import And, Conditional, Not, Or, Sentence, Signed, Statement
from plainlang.logic.truth_functions import ALWAYS, BUDGET, TruthFunctions


class Effect(NamedTuple):
    """What a statement does where a result may stand."""

    rules: int
    results: frozenset[Signed]
    open_cases: frozenset[int] = frozenset()


_Effects = tuple[Effect | None, Effect | None]
"""Of a statement, and of its denial. None is outside universal norm form."""


class Sameness(TruthFunctions):
    def __init__(self, letters: list[str], budget: int = BUDGET) -> None:
        super().__init__(letters, budget)
        # Keyed by identity, since hashing walks a whole tree. Holding the tree reserves its id.
        self._truths: dict[int, tuple[Statement, int]] = {}
        self._effects: dict[int, tuple[Statement, _Effects]] = {}

    def key(self, statement: Statement) -> Effect | None:
        """Only the strongest open cases count, since the others follow from them."""
        effect = self.effects(statement)[0]
        if effect is None or not effect.open_cases:
            return effect
        cases = {self.both(effect.rules, case) for case in effect.open_cases}
        strongest = frozenset(
            case
            for case in cases
            if not any(self.implies(other, case) == ALWAYS for other in cases - {case})
        )
        return effect._replace(open_cases=strongest)

    def truth(self, statement: Statement) -> int:
        if id(statement) not in self._truths:
            self._truths[id(statement)] = statement, self._truth(statement)
        return self._truths[id(statement)][1]

    def effects(self, statement: Statement) -> _Effects:
        if id(statement) not in self._effects:
            self._effects[id(statement)] = statement, self._effects_of(statement)
        return self._effects[id(statement)][1]

    def _truth(self, statement: Statement) -> int:
        match statement:
            case Sentence(letter):
                return self.letter(letter)
            case Not(part):
                return -self.truth(part)
            case And(parts):
                return self.all_of(map(self.truth, parts))
            case Or(parts):
                return self.any_of(map(self.truth, parts))
            case Conditional():
                return self.all_of(
                    self.implies(self.truth(condition), self.truth(result))
                    for condition, result in branches(statement)
                )

    def _effects_of(self, statement: Statement) -> _Effects:
        match statement:
            case Sentence(letter):
                so = self.letter(letter)
                return (
                    Effect(so, frozenset([Signed(letter)])),
                    Effect(-so, frozenset([Signed(letter, negated=True)])),
                )
            case Not(part):
                return self.effects(part)[::-1]
            case And(parts):
                return self._together([(ALWAYS, part) for part in parts]), None
            case Or():
                return None, None
            case Conditional():
                arms = [(self.truth(condition), then) for condition, then in branches(statement)]
                if (effect := self._together(arms)) is None:
                    return None, None
                return effect, Effect(ALWAYS, effect.results, frozenset([-self.truth(statement)]))

    def _together(self, arms: list[tuple[int, Statement]]) -> Effect | None:
        rules = ALWAYS
        results: set[Signed] = set()
        open_cases: set[int] = set()
        for path, result in reversed(arms):
            if (effect := self.effects(result)[0]) is None:
                return None
            rules = self.both(self.implies(path, effect.rules), rules)
            results |= effect.results
            open_cases.update(self.both(path, case) for case in effect.open_cases)
        return Effect(rules, frozenset(results), frozenset(open_cases))
