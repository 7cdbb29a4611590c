"""Searches for bases, remembered within a process, and proofs carried from one mat to another."""

from collections import OrderedDict
from collections.abc import Iterable
from dataclasses import replace
from time import thread_time

from games.engine.budget import Budget
from games.engine.refusals import OverBudget
from validity.engine.actions import Added
from validity.engine.basis import shows_basis
from validity.engine.mat import Mat
from validity.logic.rules import System
from validity.search.bases import Found, NoBasis, Outcome, Undecided, search

REMEMBERED = 4096
_memory: OrderedDict[tuple[Mat, Added, System], tuple[Outcome, float]] = OrderedDict()
"""Each finding, with the seconds that were spent on it or, if it is undecided, allowed for it."""


def find(mat: Mat, added: Added, system: System, budget: Budget, seconds: float) -> Outcome:
    """What a search of so many seconds finds.

    A proof that took longer is not recalled, since another process could not find it again.
    """
    key = (replace(mat, rejected=()), added, system)
    seconds = min(seconds, budget.left)
    if key in _memory:
        finding, cost = _memory[key]
        if isinstance(finding, NoBasis):
            return finding
        if isinstance(finding, Found):
            if cost <= seconds:
                return finding
        elif seconds <= cost:
            return finding
    if seconds <= 0:
        return Undecided()
    began = thread_time()
    finding = search(mat, added, system, Budget(seconds))
    cost = seconds if isinstance(finding, Undecided) else min(seconds, thread_time() - began)
    _memory[key] = (finding, cost)
    if len(_memory) > REMEMBERED:
        _memory.popitem(last=False)
    return finding


def fitting(proofs: Iterable[Outcome], mat: Mat, added: Added, system: System) -> Found | None:
    """The first of these that the referee would sustain on this mat."""
    for proof in proofs:
        try:
            if isinstance(proof, Found) and shows_basis(proof.lines, mat, added, system):
                return proof
        except OverBudget:
            continue
    return None
