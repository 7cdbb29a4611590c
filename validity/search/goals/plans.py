"""Steps over nodes. A search makes very many, so they never hash a formula."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from validity.logic.formulas import Connective
from validity.logic.kernel import STEPS
from validity.logic.rules import Rule
from validity.search.derivations import Derivation, assume, infer
from validity.search.goals.nodes import Node, Nodes


@dataclass(slots=True, eq=False)
class Plan:
    node: Node
    rule: Rule
    cited: tuple["Plan", ...] = field(repr=False)
    rests: int  # One bit for each assumption.
    written: Derivation | None = None


class Planner:
    """Makes plans within a set of rules. `written` are steps that cost nothing to use again."""

    def __init__(self, rules: frozenset[Rule], written: Iterable[Derivation]) -> None:
        self.rules = rules
        self.nodes = Nodes()
        self._assumptions: dict[Node, Plan] = {}
        self.written = tuple(map(self._given, written))
        self._free = {(plan.node, plan.rests) for plan in self.written}

    def _given(self, step: Derivation) -> Plan:
        node = self.nodes.of(step.formula)
        if step.rule is Rule.A:
            return self.assume(node)
        rests = sum(self.assume(self.nodes.of(each)).rests for each in step.assumptions)
        return Plan(node, step.rule, (), rests, step)

    def assume(self, node: Node) -> Plan:
        if node not in self._assumptions:
            self._assumptions[node] = Plan(node, Rule.A, (), 1 << len(self._assumptions))
        return self._assumptions[node]

    def infer(self, node: Node, rule: Rule, *cited: Plan) -> Plan:
        pool = [each.rests for each in cited]
        for place in STEPS[rule].discharges:
            if cited[place].rule is Rule.A:
                pool[place + 1] &= ~pool[place]
                pool[place] = 0
        rests = 0
        for each in pool:
            rests |= each
        return Plan(node, rule, cited, rests)

    def conjoin(self, left: Plan, right: Plan) -> Plan:
        both = self.nodes.join(Connective.AND, left.node, right.node)
        return Plan(both, Rule.AND_I, (left, right), left.rests | right.rests)

    def discharge(self, assumed: Plan, result: Plan) -> Plan:
        conditional = self.nodes.join(Connective.IF, assumed.node, result.node)
        return self.infer(conditional, Rule.CP, assumed, result)

    def doubly_negate(self, plan: Plan) -> Plan:
        return self.infer(self.nodes.negation(self.nodes.negation(plan.node)), Rule.DN, plan)

    def deny(self, assumed: Plan, clash: Plan) -> Plan | None:
        """-A from a contradiction, by whatever rules there are. One made by &I may be taken
        apart again, so a search can make it even where &I is not allowed."""
        goal = self.nodes.negation(assumed.node)
        joined = clash.rule is Rule.AND_I and not clash.written
        by_reductio = Rule.RAA in self.rules and (Rule.AND_I in self.rules or not joined)
        if by_reductio and clash.rests & assumed.rests:
            return self.infer(goal, Rule.RAA, assumed, clash)
        if joined and Rule.CP in self.rules and Rule.MTT in self.rules:
            fact, denial = clash.cited
            if denial.node is not fact.node.negation:
                fact, denial = denial, fact
            if plan := self._contrapose(assumed, fact, denial):
                return plan
        if by_reductio and Rule.AND_I in self.rules and Rule.AND_E in self.rules:
            tied = self.infer(clash.node, Rule.AND_E, self.conjoin(assumed, clash))
            return self.infer(goal, Rule.RAA, assumed, tied)
        return None

    def _contrapose(self, assumed: Plan, fact: Plan, denial: Plan) -> Plan | None:
        if not denial.rests & assumed.rests:
            goal = self.nodes.negation(assumed.node)
            return self.infer(goal, Rule.MTT, self.discharge(assumed, fact), denial)
        if Rule.DN not in self.rules:
            return None
        if not fact.rests & assumed.rests:
            return self._contrapose(assumed, denial, self.doubly_negate(fact))
        if Rule.MPP not in self.rules:
            return None
        # Both halves rest on A. But A → B does not, and A refutes it.
        conditional = self.discharge(assumed, fact)
        supposed = self.assume(conditional.node)
        again = self.discharge(supposed, self.infer(fact.node, Rule.MPP, supposed, assumed))
        refuted = self.infer(self.nodes.negation(supposed.node), Rule.MTT, again, denial)
        return self._contrapose(assumed, conditional, refuted)

    def cost(self, plan: Plan) -> tuple[int, int]:
        """The lines still to write. Of two equal plans, the one that uses more written wins."""
        seen = set()
        pending = [plan]
        used = 0
        while pending:
            each = pending.pop()
            key = each.node, each.rests
            if key not in seen:
                seen.add(key)
                used += key in self._free
                pending += each.cited
        return len(seen) - used, -used


def to_step(plan: Plan) -> Derivation:
    steps: dict[Plan, Derivation] = {}
    pending = [plan]
    while pending:
        each = pending[-1]
        if missing := [cited for cited in each.cited if cited not in steps]:
            pending += missing
        elif pending.pop() not in steps:
            formula, cited = each.node.formula, (steps[cited] for cited in each.cited)
            is_assumed = each.rule is Rule.A
            steps[each] = each.written or (
                assume(formula) if is_assumed else infer(formula, each.rule, *cited)
            )
    return steps[plan]
