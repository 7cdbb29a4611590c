"""Finds the instances that make formulas contradictory, by trying to make them all true.

The solver proposes truth values. The atoms that matter to the proposal describe a world, and only
instances that are false in that world are added (Ge and de Moura's model-based instantiation).
Those with the oldest names go first, so none is put off for ever and the method is complete.
"""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from games.engine.budget import Budget
from games.engine.refusals import OverBudget
from validity.logic.rules import Rule
from validity.search.solver import Solver
from validity.search.tableaux.identities import Identities
from validity.search.tableaux.inferences import (
    Inference,
    connective_inferences,
    quantifier_inference,
)
from validity.search.tableaux.nodes import Node, Table
from validity.search.tableaux.worlds import World

# Stands for anything at all, when nothing else has a name. Like a witness, it is spelt later.
_ANYTHING = "#"


@dataclass(slots=True)
class _Branch:
    """The part of the solver's proposal that it takes to make the claims true."""

    names: dict[str, None]
    atoms: list[int] = field(default_factory=list)
    universals: list[int] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Strategy:
    usual: bool  # The value to suppose for an atom of which nothing is known.
    # Whether a name counts as older once something is learnt of it. That follows a long chain of
    # witnesses quickly, but may follow one for ever.
    pursues: bool = False


_STRATEGIES = (Strategy(usual=False), Strategy(usual=True), Strategy(usual=False, pursues=True))


class Instantiation:
    def __init__(
        self, table: Table, claims: Sequence[Node], strategy: Strategy, budget: Budget
    ) -> None:
        self._table = table
        self._claims = claims
        self._strategy = strategy
        self._budget = budget
        self._solver = Solver(budget)
        self._inferences: dict[Inference, None] = {}
        self._named = sorted({name for claim in claims for name in claim.names})
        # A witness is one generation after the youngest name in the formula that calls for it.
        self._generations = dict.fromkeys([*self._named, _ANYTHING], 0)
        self._witnesses: dict[int, str] = {}
        # For each literal taken apart, sets of literals: it needs one true literal from each.
        self._needs: dict[int, list[list[int]]] = {}
        self._instances: defaultdict[int, dict[str, int]] = defaultdict(dict)
        self.work = 0
        self.core: list[Inference] | None = None
        for claim in claims:
            self._add(Inference(Rule.A, (), claim))
            self._take_apart(claim.literal)

    def advance(self) -> bool:
        """One round. False once it has set `core`, or found a world where the claims are true."""
        self._budget.check()
        if not self._solver.solve():
            inferences = list(self._inferences)
            self.core = [inferences[place] for place in self._solver.core()]
            return False
        self.work += len(self._inferences)
        branch = self._branch()
        names = sorted(branch.names, key=self._generations.__getitem__)
        identities = Identities(self._table, names, branch.atoms)
        if lessons := list(identities.lessons()):
            for lesson in lessons:
                self._add(lesson)
            return True
        things = [name for name in names if identities.bearers[name] == name]
        world = World(
            things, identities.bearers, identities.facts, self._strategy.usual, self._budget
        )
        wanted = self._false_instances(branch.universals, world)
        self.work += world.work
        for universal, name in wanted:
            self._instantiate(universal, name)
        return bool(wanted)

    def _add(self, inference: Inference) -> None:
        clause = inference.clause
        if inference not in self._inferences and not any(-each in clause for each in clause):
            self._inferences[inference] = None
            self._solver.add(clause)

    def _take_apart(self, start: int) -> None:
        pending = [start]
        while pending:
            literal = pending.pop()
            if literal in self._needs:
                continue
            needs = self._needs[literal] = []
            for inference in self._consequences(literal):
                self._add(inference)
                options = [each for each in inference.clause if each != -literal]
                needs.append(sorted(options, key=abs))
                pending += options

    def _consequences(self, literal: int) -> list[Inference]:
        node = self._table[literal]
        if not node.is_quantified:
            return connective_inferences(self._table, literal) if node.parts else []
        if self._table.is_universal(literal):
            return []
        name = self._witnesses[literal] = f"{_ANYTHING}{abs(literal)}"
        self._generations[name] = self._generation(node) + 1
        return [quantifier_inference(self._table, literal, name)]

    def _generation(self, node: Node) -> int:
        return max((self._generations[name] for name in node.names), default=0)

    def _instantiate(self, universal: int, name: str) -> None:
        inference = quantifier_inference(self._table, universal, name)
        self._add(inference)
        [instance] = (each for each in inference.clause if each != -universal)
        self._instances[universal][name] = instance
        self._take_apart(instance)
        if self._strategy.pursues and not self._table[instance].has_quantifier:
            self._generations[name] = max(0, self._generations[name] - 1)

    def _branch(self) -> _Branch:
        branch = _Branch(dict.fromkeys(self._named))
        seen: set[int] = set()
        pending = [claim.literal for claim in self._claims]

        def admit(name: str) -> None:
            branch.names[name] = None
            for universal in branch.universals:
                if instance := self._instances[universal].get(name):
                    pending.append(instance)

        while pending:
            literal = pending.pop()
            if literal not in seen:
                seen.add(literal)
                node = self._table[literal]
                if not node.parts:
                    branch.atoms.append(literal)
                elif literal in self._witnesses:
                    self._budget.check()
                    admit(self._witnesses[literal])
                elif node.is_quantified:
                    branch.universals.append(literal)
                    instances = self._instances[literal].items()
                    pending += (instance for name, instance in instances if name in branch.names)
                for options in self._needs[literal]:
                    if seen.isdisjoint(options):
                        pending.append(next(filter(self._is_true, options)))
            if not pending and not branch.names:
                admit(_ANYTHING)
        return branch

    def _is_true(self, literal: int) -> bool:
        # A formula that is in no clause is left open by the solver, and is taken to be false.
        true = self._solver.true
        return literal in true or (literal < 0 and -literal not in true)

    def _false_instances(self, universals: list[int], world: World) -> list[tuple[int, str]]:
        """At most one for each universal, and all of the oldest generation that has any."""
        untried: defaultdict[int, dict[int, list[str]]] = defaultdict(dict)
        for universal in universals:
            self._budget.check()
            own = self._generation(self._table[universal])
            for thing in world.things:
                if thing not in self._instances[universal]:
                    generation = max(own, self._generations[thing])
                    untried[generation].setdefault(universal, []).append(thing)
        found = []
        for generation in sorted(untried):
            for universal, things in untried[generation].items():
                self._budget.check()
                node = self._table[universal]
                false = (each for each in things if world.holds_of(node, each) != (universal > 0))
                if thing := next(false, ""):
                    found.append((universal, thing))
            if found:
                break
        return found


def contradiction(table: Table, claims: Sequence[Node], budget: Budget) -> list[Inference] | None:
    """Inferences whose clauses cannot all hold, or None if the claims are true in some world."""
    # No strategy is best for all claims, so they take turns, and do equal amounts of work.
    searches = [Instantiation(table, claims, strategy, budget) for strategy in _STRATEGIES]
    while (search := min(searches, key=lambda each: each.work)).advance():
        pass
    return search.core and _pruned(search.core, budget.part(budget.left / 4))


def _pruned(core: list[Inference], budget: Budget) -> list[Inference]:
    """Drops each instance that the rest can do without, for as long as there is time."""
    with suppress(OverBudget):
        for spare in core[::-1]:
            if spare.rule in (Rule.UE, Rule.EI, Rule.UI, Rule.EE, Rule.ID_E) and spare in core:
                budget.check()
                rest = [each for each in core if each is not spare]
                solver = Solver(budget)
                for inference in rest:
                    solver.add(inference.clause)
                if not solver.solve():
                    core = [rest[place] for place in solver.core()]
    return core
