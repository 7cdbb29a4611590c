"""A clause-learning solver that can take more clauses, and can say why they cannot all hold.

The referee's solver in `games.engine.sat` does neither, and starts afresh for every question.
A literal is a non-zero integer, and `-literal` is its negation.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from games.engine.budget import Budget
from games.engine.refusals import OverBudget

_CONFLICTS_BETWEEN_RESTARTS = 100
_LITERALS_BETWEEN_CHECKS = 256
# Counts literals and reasons, to keep a search with a long budget under its limit on memory.
_MAX_LEARNT = 5_000_000


@dataclass(slots=True, eq=False, repr=False)
class Clause:
    """If it was learnt, then denying its literals forces each of `forced` in turn, by the clause
    at the same place in `reasons`, until all of `conflict` is false."""

    literals: list[int]  # The first two are watched.
    forced: tuple[int, ...] = ()
    reasons: tuple["Clause", ...] = ()
    conflict: "Clause | None" = None

    @property
    def denials(self) -> list[int]:
        return [-literal for literal in self.literals]


class Solver:
    def __init__(self, budget: Budget) -> None:
        self.true: set[int] = set()
        self.reasons: dict[int, Clause] = {}  # What last forced each literal.
        self.refuted: Clause | None = None  # A clause whose denials all hold outright.
        self._budget = budget
        self._given: list[Clause] = []
        self._watching: defaultdict[int, list[Clause]] = defaultdict(list)
        # Each variable's last value. Those met in the latest conflicts are last, and tried first.
        self._phases: dict[int, int] = {}
        self._trail: list[int] = []
        self._decisions: list[int] = []  # Places in the trail.
        self._propagated = 0
        self._levels: dict[int, int] = {}
        self._learnt = 0

    def add(self, literals: Iterable[int]) -> Clause:
        self._backtrack(0)
        clause = Clause(sorted(dict.fromkeys(literals), key=lambda each: -each in self.true))
        self._given.append(clause)
        if len(self._given) % _LITERALS_BETWEEN_CHECKS == 0:
            self._budget.check()
        for literal in clause.literals:
            self._phases.setdefault(abs(literal), -abs(literal))
        first, *others = clause.literals
        if -first in self.true:
            self.refuted = self.refuted or clause
        elif others and -others[0] not in self.true:
            self._watch(clause)
        elif first not in self.true:
            self._assign(first, clause)
        return clause

    def solve(self) -> bool:
        """Whether the clauses can all hold. If so, `true` is a model until the next `add`."""
        conflicts = 0
        pending = reversed(self._phases.values())
        while self.refuted is None:
            if (conflict := self._propagate()) is None:
                true = self.true
                free = next((p for p in pending if p not in true and -p not in true), None)
                if free is None:
                    return True
                self._decisions.append(len(self._trail))
                self._assign(free, None)
            elif not self._decisions:
                self.refuted = conflict
            else:
                self._budget.check()
                conflicts += 1
                self._learn(conflict)
                if conflicts % _CONFLICTS_BETWEEN_RESTARTS == 0:
                    self._backtrack(0)
                pending = reversed(self._phases.values())
        return False

    def core(self) -> list[int]:
        """After a refutation, the places of the clauses that it used, in the order added."""
        assert self.refuted
        used: set[int | Clause] = {self.refuted, *self.refuted.denials}
        pending = list(used)
        while pending:
            fresh = set(self.needs(pending.pop())) - used
            used |= fresh
            pending += fresh
        return [place for place, clause in enumerate(self._given) if clause in used]

    def needs(self, item: int | Clause) -> list[int | Clause]:
        """The clauses and outright literals from which a clause or an outright literal follows."""
        if isinstance(item, int):
            reason = self.reasons[item]
            return [reason, *(each for each in reason.denials if each != -item)]
        if item.conflict is None:
            return []
        reasons = [item.conflict, *item.reasons]
        local = set(map(abs, (*item.literals, *item.forced)))
        outright = (each for reason in reasons for each in reason.denials if abs(each) not in local)
        return [*reasons, *outright]

    def _watch(self, clause: Clause) -> None:
        for literal in clause.literals[:2]:
            self._watching[literal].append(clause)

    def _assign(self, literal: int, reason: Clause | None) -> None:
        self.true.add(literal)
        self._trail.append(literal)
        self._levels[literal] = len(self._decisions)
        self._phases[abs(literal)] = literal
        if reason is not None:
            self.reasons[literal] = reason

    def _backtrack(self, level: int) -> None:
        if level < len(self._decisions):
            start = self._propagated = self._decisions[level]
            self.true.difference_update(self._trail[start:])
            del self._trail[start:], self._decisions[level:]

    def _propagate(self) -> Clause | None:
        true, watching = self.true, self._watching
        while self._propagated < len(self._trail):
            false = -self._trail[self._propagated]
            self._propagated += 1
            if self._propagated % _LITERALS_BETWEEN_CHECKS == 0:
                self._budget.check()
            clauses = iter(watching[false])
            kept = watching[false] = []
            for clause in clauses:
                literals = clause.literals
                other = literals[0] + literals[1] - false
                if other in true:
                    kept.append(clause)
                    continue
                for place in range(2, len(literals)):
                    if -(literal := literals[place]) not in true:
                        literals[0], literals[1], literals[place] = other, literal, false
                        watching[literal].append(clause)
                        break
                else:
                    kept.append(clause)
                    if -other in true:
                        kept += clauses
                        return clause
                    self._assign(other, clause)
        return None

    def _learn(self, conflict: Clause) -> None:
        """Resolves back to the last literal through which the whole conflict passes."""
        forced: list[int] = []
        seen: set[int] = set()
        earlier: list[int] = []
        current: set[int] = set()
        trail = reversed(self._trail)
        clause, pivot = conflict, 0
        while True:
            for literal in clause.literals:
                if literal == pivot or (cause := -literal) in seen:
                    continue
                seen.add(cause)
                self._phases[abs(cause)] = self._phases.pop(abs(cause))
                if self._levels[cause] == len(self._decisions):
                    current.add(cause)
                elif self._levels[cause]:
                    earlier.append(literal)
            pivot = next(each for each in trail if each in current)
            current.remove(pivot)
            if not current:
                break
            forced.append(pivot)
            clause = self.reasons[pivot]
        self._learnt += 1 + 2 * len(forced) + len(earlier)
        if self._learnt > _MAX_LEARNT:
            raise OverBudget("The search ran out of room.")
        earlier.sort(key=lambda each: -self._levels[-each])
        forced.reverse()
        reasons = tuple(self.reasons[each] for each in forced)
        learnt = Clause([-pivot, *earlier], tuple(forced), reasons, conflict)
        self._backtrack(self._levels[-earlier[0]] if earlier else 0)
        if earlier:
            self._watch(learnt)
        self._assign(-pivot, learnt)
