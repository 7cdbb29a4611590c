"""Closes a tableau with a few given inferences, and keeps only the steps that closed it.

A branch draws every conclusion that it can, and then splits on a formula and its opposite. What
the first side refutes is a lemma for the second, and a split that goes unused is dropped.

EE and UI forbid their name in assumptions, but not in what is derived. So a branch may draw
conclusions about a witness at any time, but assumes nothing of one until it has been introduced.
"""

from collections import defaultdict
from collections.abc import Sequence

from games.engine.budget import Budget
from games.engine.refusals import OverBudget
from validity.logic.formulas import Formula, Not, names
from validity.logic.rules import Rule
from validity.search import derivations
from validity.search.derivations import Derivation, assume
from validity.search.tableaux.inferences import Inference
from validity.search.tableaux.nodes import Node, Table
from validity.search.tableaux.steps import Clash, Writer, deny, exactly

# Each open assumption takes up to three frames of Python's stack.
_MAX_ASSUMPTIONS = 200
_MAX_SPLITS_COMPARED = 40


class Tableau:
    def __init__(
        self, table: Table, core: Sequence[Inference], writer: Writer, budget: Budget
    ) -> None:
        self._table = table
        self._core = core
        self._writer = writer
        self._budget = budget
        self._clauses = [inference.clause for inference in core]
        self._witnessing = [place for place, inference in enumerate(core) if inference.witness]
        self._holding: defaultdict[int, list[int]] = defaultdict(list)
        for place, clause in enumerate(self._clauses):
            for literal in clause:
                self._holding[literal].append(place)
        # The branch, in order: each literal with its step, or with the place of its inference
        # for as long as nothing has needed the step.
        self._branch: dict[int, Derivation | int] = {}
        self._assumed: list[Formula] = []

    def close(self) -> Clash:
        """A clash that rests on nothing but the formulas to refute."""
        for place, (literal, *others) in enumerate(self._clauses):
            if not others and literal not in self._branch:
                if -literal in self._branch:
                    return self._clash(place)
                self._branch[literal] = place
        self._assumed = [self._writer.formula(e.result) for e in self._core if e.rule is Rule.A]
        return self._close(list(self._branch))

    def _close(self, fresh: list[int]) -> Clash:
        while (conflict := self._propagate(fresh, trial=False)) is None:
            waiting = [place for place in self._witnessing if not self._is_met(place)]
            unborn = {self._core[place].witness for place in waiting}
            for place in waiting:
                general, claim = self._general(self._core[place])
                if claim in self._branch and unborn.isdisjoint(general.names):
                    return self._introduce(self._core[place])
            literal = self._split(unborn)
            formula = self._writer.formula(self._table[literal])
            assumed = assume(formula if literal > 0 else Not(formula))
            clash = self._suppose(literal, assumed)
            if assumed.formula not in clash.assumptions:
                return clash
            self._branch[-literal] = deny(assumed, clash)
            fresh = [-literal]
        return self._clash(conflict)

    def _suppose(self, literal: int, assumed: Derivation) -> Clash:
        if -literal in self._branch:
            return Clash(assumed, self._step(-literal))
        if len(self._assumed) > _MAX_ASSUMPTIONS:
            raise OverBudget("The search ran out of room.")
        length = len(self._branch)
        self._branch[literal] = assumed
        self._assumed.append(assumed.formula)
        clash = self._close([literal])
        self._assumed.pop()
        self._cut_back(length)
        return clash

    @staticmethod
    def _general(inference: Inference) -> tuple[Node, int]:
        """The quantified formula of EE or UI, and the literal that calls for the witness."""
        if inference.rule is Rule.EE:
            return inference.given[0], inference.given[0].literal
        return inference.result, -inference.result.literal

    def _introduce(self, inference: Inference) -> Clash:
        general, claim = self._general(inference)
        formula = self._writer.formula(general)
        if inference.rule is Rule.UI:
            instance = self._writer.formula(inference.given[0])
            assumed = assume(instance.body if isinstance(instance, Not) else Not(instance))
            clash = self._suppose(-inference.given[0].literal, assumed)
            if assumed.formula not in clash.assumptions:
                return clash
            typical = exactly(deny(assumed, clash), instance)
            return Clash(derivations.universal_introduction(typical, formula), self._step(claim))
        assumed = assume(self._writer.formula(inference.result))
        clash = self._suppose(inference.result.literal, assumed)
        if assumed.formula not in clash.assumptions:
            return clash
        some = exactly(self._step(claim), formula)
        inside, outside = sorted(clash, key=lambda step: assumed.formula not in step.assumptions)
        witness = names(assumed.formula) - names(formula)
        if assumed.formula in outside.assumptions or witness & names(inside.formula):
            # The clash cannot be carried out of EE, so the denial of an assumption is instead.
            used = clash.assumptions | some.assumptions
            outside = assume(next(each for each in reversed(self._assumed) if each in used))
            inside = deny(outside, clash)
        return Clash(derivations.existential_elimination(some, assumed, inside), outside)

    def _is_met(self, place: int) -> bool:
        return any(literal in self._branch for literal in self._clauses[place])

    def _cut_back(self, length: int) -> None:
        for _ in range(len(self._branch) - length):
            self._branch.popitem()

    def _propagate(self, fresh: list[int], trial: bool) -> int | None:
        """The place of an inference that the branch contradicts. A trial takes witnesses freely."""
        self._budget.check()
        branch = self._branch
        for literal in fresh:
            for place in self._holding[-literal]:
                if trial or not self._core[place].witness:
                    left = [each for each in self._clauses[place] if -each not in branch]
                    if not left:
                        return place
                    if len(left) == 1 and left[0] not in branch:
                        branch[left[0]] = place
                        fresh.append(left[0])
        return None

    def _split(self, unborn: set[str]) -> int:
        """The literal to suppose: one that is quickly refuted, or else that settles the most."""
        weights: defaultdict[int, int] = defaultdict(int)
        for place, clause in enumerate(self._clauses):
            if not self._is_met(place):
                left = [abs(each) for each in clause if -each not in self._branch]
                for variable in left:
                    weights[variable] += 1 if len(left) == len(clause) else len(self._clauses)
        allowed = [each for each in weights if unborn.isdisjoint(self._table[each].names)]
        allowed.sort(key=lambda each: -weights[each])

        def promise(variable: int) -> tuple[tuple[int, int], int]:
            (closes, gain, literal), (also, other, _) = sorted(
                (self._trial(variable), self._trial(-variable)), reverse=True
            )
            if also:
                return (2, -gain - other), literal
            return ((1, other) if closes else (0, gain * other)), literal

        return max(map(promise, allowed[:_MAX_SPLITS_COMPARED]))[1]

    def _trial(self, literal: int) -> tuple[bool, int, int]:
        """Whether supposing the literal closes the branch, how much it adds, and the literal."""
        length = len(self._branch)
        self._branch[literal] = len(self._core)
        closes = self._propagate([literal], trial=True) is not None
        gain = len(self._branch) - length
        self._cut_back(length)
        return closes, gain, literal

    def _clash(self, place: int) -> Clash:
        return self._writer.clash(self._core[place], self._step)

    def _step(self, wanted: int) -> Derivation:
        """Writes the steps that lead to a literal, without recursion, for the way can be long."""
        branch = self._branch
        pending = [wanted]
        while isinstance(found := branch[wanted], int):
            self._budget.check()
            literal = pending[-1]
            place = branch[literal]
            if isinstance(place, Derivation):
                pending.pop()
                continue
            causes = (-each for each in self._clauses[place] if each != literal)
            if unwritten := [each for each in causes if isinstance(branch[each], int)]:
                pending += unwritten
            else:
                branch[literal] = self._writer.conclude(self._core[place], literal, self._step)
        return found
