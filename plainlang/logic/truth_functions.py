"""Truth functions as reduced, ordered decision diagrams, so that equal ones have equal numbers.

A circuit answers one question at a time. Thousands of readings are merged only by looking each up.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache, reduce
from random import Random

from games.engine.refusals import OverBudget

NEVER, ALWAYS = -1, 1
BUDGET = 400_000
"""Steps, so that a refusal does not depend on the machine."""


class TruthFunctions:
    """A function is a non-zero integer, and `-function` denies it."""

    def __init__(self, letters: Iterable[str], budget: int = BUDGET) -> None:
        self._budget = budget
        self.letters = tuple(dict.fromkeys(letters))
        end = (len(self.letters), ALWAYS, ALWAYS)
        self._nodes = [end, end]
        self._numbers: dict[tuple[int, int, int], int] = {}
        self._both: dict[tuple[int, int], int] = {}

    def letter(self, letter: str) -> int:
        return self._node(self.letters.index(letter), NEVER, ALWAYS)

    def both(self, first: int, second: int) -> int:
        if first == NEVER or second == NEVER or first == -second:
            return NEVER
        if first in (ALWAYS, second):
            return second
        if second == ALWAYS:
            return first
        found = self._both.get((first, second))
        if found is None:
            if len(self._both) > self._budget:
                raise OverBudget("That is too hard for the referee to settle within its budget.")
            place, low, high = self.parts(first)
            other, other_low, other_high = self.parts(second)
            if place < other:
                other_low = other_high = second
            elif other < place:
                place, low, high = other, first, first
            found = self._node(place, self.both(low, other_low), self.both(high, other_high))
            self._both[first, second] = found
        return found

    def all_of(self, functions: Iterable[int]) -> int:
        return reduce(self.both, reversed(list(functions)), ALWAYS)

    def any_of(self, functions: Iterable[int]) -> int:
        return -self.all_of(-function for function in functions)

    def implies(self, first: int, second: int) -> int:
        return -self.both(first, -second)

    def given(
        self, facts: Mapping[str, bool], hidden: Collection[str] = ()
    ) -> Callable[[int], int]:
        """What is left of any function on these facts, if the hidden letters may be as it likes."""

        @cache
        def rest(function: int) -> int:
            if abs(function) == ALWAYS:
                return function
            place, low, high = self.parts(function)
            letter = self.letters[place]
            if letter in facts:
                return rest(high if facts[letter] else low)
            if letter in hidden:
                return -self.both(-rest(low), -rest(high))
            return self._node(place, rest(low), rest(high))

        return rest

    def example(self, function: int, random: Random) -> dict[str, bool]:
        """A value for every letter, on which the function holds. It must not be NEVER."""
        case = {letter: random.random() < 0.5 for letter in self.letters}
        while function != ALWAYS:
            place, low, high = self.parts(function)
            letter = self.letters[place]
            if NEVER in (low, high):
                case[letter] = low == NEVER
            function = high if case[letter] else low
        return case

    def parts(self, function: int) -> tuple[int, int, int]:
        """The place of the letter tested, and what is left if it is not so, and if it is."""
        if function > 0:
            return self._nodes[function]
        place, low, high = self._nodes[-function]
        return place, -low, -high

    def _node(self, place: int, low: int, high: int) -> int:
        if low == high:
            return low
        if high < 0:
            return -self._node(place, -low, -high)
        node = place, low, high
        if node not in self._numbers:
            self._numbers[node] = len(self._nodes)
            self._nodes.append(node)
        return self._numbers[node]
