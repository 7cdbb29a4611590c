"""The cheapest ways to finish a row as a premiss, by adding squares at its ends.

A row is read from left to right by a small automaton. It is a wff under some bracketing just if
its quantifiers' scopes can be made to nest, with no variable free, idle or quantified twice.
A scope can end only where a connective stands, so that is where the reading branches.

On the left a row needs at most the start of its first part, and before that a quantifier for
each variable that it leaves free. On the right it needs the end of its last part, and a use for
each quantifier that is still idle. Any other addition only costs more.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from validity.engine.spelling import Faces
from validity.engine.squares import CONNECTIVES, LETTERS, PREDICATES, QUANTIFIERS, SIDEWAYS
from validity.engine.supply import (
    ANY_CONNECTIVE,
    ANY_LETTER,
    ANY_PREDICATE,
    ANY_QUANTIFIER,
    Need,
    need,
)
from validity.logic.formulas import VARIABLES

_VARIABLES = tuple(VARIABLES)


class _Next(Enum):
    FORMULA = auto()
    VARIABLE = auto()
    FIRST_TERM = auto()
    MORE_TERMS = auto()
    EQUALS = auto()
    LAST_TERM = auto()
    CONNECTIVE = auto()


class _Reading(NamedTuple):
    next: _Next
    scopes: tuple[str, ...]
    """The variables of the open quantifiers, outermost first."""
    idle: frozenset[str]


_WHOLE = (_Next.MORE_TERMS, _Next.CONNECTIVE)
_AFTER_TERM = {
    _Next.FORMULA: _Next.EQUALS,
    _Next.FIRST_TERM: _Next.MORE_TERMS,
    _Next.MORE_TERMS: _Next.MORE_TERMS,
    _Next.LAST_TERM: _Next.CONNECTIVE,
}
# An added letter is a propositional variable or lies sideways, so it needs no quantifier.
_HEADS = ((), (ANY_LETTER,), (ANY_LETTER, "="), (ANY_PREDICATE,), (ANY_QUANTIFIER,))


def _step(reading: _Reading, face: str) -> Iterator[_Reading]:
    wanted, scopes, idle = reading
    if face in CONNECTIVES or face == ANY_CONNECTIVE:
        if wanted in _WHOLE:
            for depth in range(len(scopes), -1, -1):
                if idle.isdisjoint(scopes[depth:]):
                    yield _Reading(_Next.FORMULA, scopes[:depth], idle)
    elif wanted is _Next.VARIABLE:
        if face in _VARIABLES and face not in scopes:
            yield _Reading(_Next.FORMULA, (*scopes, face), idle | {face})
    elif wanted is _Next.EQUALS:
        if face == "=":
            yield _Reading(_Next.LAST_TERM, scopes, idle)
    elif wanted in _AFTER_TERM and (face in (*scopes, ANY_LETTER) or face.endswith(SIDEWAYS)):
        yield _Reading(_AFTER_TERM[wanted], scopes, idle - {face})
    if wanted is _Next.FORMULA:
        if face == "-":
            yield reading
        elif face in LETTERS or face == ANY_LETTER:
            yield _Reading(_Next.CONNECTIVE, scopes, idle)
        elif face in QUANTIFIERS or face == ANY_QUANTIFIER:
            yield _Reading(_Next.VARIABLE, scopes, idle)
        elif face in PREDICATES or face == ANY_PREDICATE:
            yield _Reading(_Next.FIRST_TERM, scopes, idle)


def is_premiss(row: Faces) -> bool:
    """Whether some bracketing makes the row a wff just as it lies."""
    readings = {_Reading(_Next.FORMULA, (), frozenset())}
    for face in row:
        readings = {after for reading in readings for after in _step(reading, face)}
    return any(reading.next in _WHOLE and not reading.idle for reading in readings)


def _within(small: Need, large: Need) -> bool:
    rest = iter(large)
    return all(symbol in rest for symbol in small)


def cheapest(needs: Iterable[Need]) -> tuple[Need, ...]:
    """Shortest first, and without any need that includes another."""
    kept: list[Need] = []
    for wanted in sorted(set(needs), key=lambda wanted: (len(wanted), wanted)):
        if not any(_within(other, wanted) for other in kept):
            kept.append(wanted)
    return tuple(kept)


@lru_cache(maxsize=4096)
def _tails(reading: _Reading) -> tuple[Need, ...]:
    """What can be added on the right to bring this reading to a wff."""
    if reading.next is _Next.VARIABLE:
        return cheapest(
            need([letter], tail)
            for letter in _VARIABLES
            for after in _step(reading, letter)
            for tail in _tails(after)
        )
    # No quantifier is added from here on, so only the idle variables matter.
    first = _Reading(reading.next, tuple(sorted(reading.idle)), reading.idle)
    if first != reading:
        return _tails(first)
    reached: dict[tuple[_Next, frozenset[str]], list[Need]] = {}
    queue: deque[tuple[_Reading, Need]] = deque([(first, ())])
    while queue:
        here, spent = queue.popleft()
        before = reached.setdefault((here.next, here.idle), [])
        if any(_within(other, spent) for other in before):
            continue
        before.append(spent)
        for face in (ANY_LETTER, ANY_CONNECTIVE, ANY_PREDICATE, "=", *here.idle):
            queue.extend((after, need(spent, [face])) for after in _step(here, face))
    return cheapest(spent for end in _WHOLE for spent in reached.get((end, frozenset()), ()))


def _terms(faces: Faces) -> list[str]:
    """The upright letters that stand, or could come to stand, as individual variables."""
    found, after_predicate = set(), False
    for face, following in zip(faces, (*faces[1:], ""), strict=True):
        if face in _VARIABLES and (after_predicate or following in ("=", "")):
            found.add(face)
        if face not in LETTERS and not face.endswith(SIDEWAYS):
            after_predicate = face in (*PREDICATES, ANY_PREDICATE, "=")
    return sorted(found)


@lru_cache(maxsize=4096)
def as_premiss(row: Faces) -> tuple[Need, ...]:
    """Every way to finish the row as a wff costs at least one of these, and each is enough."""
    needs = []
    for head in _HEADS:
        faces = (*head, *row)
        variables = _terms(faces)
        for count in range(len(variables) + 1):
            for bound in permutations(variables, count):
                readings = {_Reading(_Next.FORMULA, bound, frozenset(bound))}
                for face in faces:
                    readings = {after for reading in readings for after in _step(reading, face)}
                    if not readings:
                        break
                left = (*head, *bound, *[ANY_QUANTIFIER] * count)
                needs += [need(left, tail) for reading in readings for tail in _tails(reading)]
    return cheapest(needs)
