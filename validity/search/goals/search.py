"""Works back from the goal, allowing one more nested choice each round.

Introducing the goal's main sign is free. A case split, a reductio or a detour for the minor
premiss of a conditional is a choice. Effort is counted, and not timed, so that the same sequent
always gets the same proof.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import count

from games.engine.budget import Budget
from games.engine.refusals import OverBudget
from validity.logic.formulas import (
    ARBITRARY_NAMES,
    Connective,
    Not,
    Quantifier,
    Sequent,
    is_arbitrary,
    substitute,
)
from validity.logic.rules import Rule
from validity.search.derivations import Derivation
from validity.search.goals.contexts import Context, Contexts, equated
from validity.search.goals.nodes import Node
from validity.search.goals.plans import Plan, Planner, to_step

_MAX_CHOICES = 10
_MAX_CLASHES = 6
_CHECK_EVERY = 8
# Where these introductions are allowed, nothing is lost by making them at once.
_SAFE: dict[object, Rule] = {
    Connective.IF: Rule.CP,
    Connective.AND: Rule.AND_I,
    Connective.IFF: Rule.DF,
    Quantifier.ALL: Rule.UI,
}

Goal = Node | None  # None for any contradiction.
Attempts = Iterator[Plan | None]


def fresh_name(used: Iterable[str]) -> str:
    taken = set(used)
    every = (letter + "'" * primes for primes in count() for letter in ARBITRARY_NAMES)
    return next(name for name in every if name not in taken)


def work_back(
    sequent: Sequent,
    budget: Budget,
    rules: frozenset[Rule],
    effort: int,
    polish: int,
    written: Sequence[Derivation] = (),
) -> Derivation | None:
    """Spends up to `effort` on finding a proof, and then up to `polish` on a shorter one."""
    search = _Search(Planner(rules, written), budget, effort)
    found: list[Plan] = []
    with suppress(OverBudget, RecursionError):
        for plan in search.proofs(sequent, polish):
            found.append(plan)  # What was found before the effort ran out still counts.
    return to_step(min(found, key=search.planner.cost)) if found else None


class _Search:
    def __init__(self, planner: Planner, budget: Budget, effort: int) -> None:
        self.planner = planner
        self.nodes = planner.nodes
        self.rules = planner.rules
        self.budget = budget
        self.effort = effort
        self.contexts = Contexts(planner, self.spend)
        self.thorough = False
        self.failed: dict[tuple[Context, Goal], int] = {}
        self.reached: dict[tuple[Context, Goal], tuple[int, Plan]] = {}
        named = {name for plan in planner.written for name in plan.node.names}
        self.written_names = sorted(named)

    def spend(self) -> None:
        self.effort -= 1
        if self.effort < 0:
            raise OverBudget("The search used up its effort.")
        if not self.effort % _CHECK_EVERY:
            self.budget.check()

    def proofs(self, sequent: Sequent, polish: int) -> Iterator[Plan]:
        goal = self.nodes.of(sequent.conclusion)
        premisses = []
        for premiss in sequent.premisses:
            self.spend()
            premisses.append(self.planner.assume(self.nodes.of(premiss)))
        names = sorted(goal.names.union(*(plan.node.names for plan in premisses)))
        context = self.contexts.extend(Context(), premisses, names=names)
        for choices in range(_MAX_CHOICES):
            if plan := self.reach(context, goal, choices):
                yield plan
                self.thorough, self.effort = True, polish
                self.reached.clear()
                for more in range(choices, choices + 3):
                    yield self.reach(context, goal, more) or plan
                return

    def reach(self, context: Context, goal: Goal, choices: int) -> Plan | None:
        if goal is not None and goal in context.facts:
            return context.facts[goal]
        if context.truth & ~(goal.truth if goal else 0):
            return None
        key = context, goal
        if self.failed.get(key, -1) >= choices:
            return None
        allowed, best = self.reached.get(key, (-1, None))
        if best and (allowed >= choices or not self.thorough):
            return best
        self.spend()
        attempts = self.attempts(context, goal, choices) if goal else self.clashes(context, choices)
        plans = filter(None, attempts)
        if self.thorough:
            found = [*([best] if best else []), *plans]
            best = min(found, key=self.planner.cost) if len(found) > 1 else next(iter(found), None)
        else:
            best = next(plans, None)
        if best:
            self.reached[key] = choices, best
        else:
            self.failed[key] = choices
        return best

    def attempts(self, context: Context, goal: Node, choices: int) -> Attempts:
        if context.clashes:
            yield from self.introductions(context, goal, 0)
            yield from self.reductio(context, goal, 0)
            return
        yield from self.introductions(context, goal, choices)
        if goal.kind is Not:
            yield from self.reductio(context, goal, choices)
        if not choices:
            return
        choices -= 1
        safe = _SAFE.get(goal.kind) in self.rules
        if not safe or goal.kind is Connective.AND or self.thorough:
            yield from self.typical_cases(context, goal, choices)
            yield from self.cases(context, goal, choices)
        if not safe or self.thorough:
            yield from self.detours(context, goal, choices)
        if not safe:
            yield from self.rewritings(context, goal, choices)
            if goal.kind is not Not:
                yield from self.reductio(context, goal, choices)

    def introductions(self, context: Context, goal: Node, choices: int) -> Attempts:
        planner, rules = self.planner, self.rules

        def by(rule: Rule, part: Node, within: Context = context) -> Plan | None:
            plan = self.reach(within, part, choices) if rule in rules else None
            return plan and planner.infer(goal, rule, plan)

        match goal.kind:
            case Connective.IF if Rule.CP in rules:
                assumed = planner.assume(goal.parts[0])
                result = self.reach(self.under(context, assumed), goal.parts[1], choices)
                yield result and planner.discharge(assumed, result)
            case Connective.AND if Rule.AND_I in rules:
                left = self.reach(context, goal.parts[0], choices)
                if left and (right := self.reach(context, goal.parts[1], choices)):
                    yield planner.conjoin(left, right)
            case Connective.OR:
                yield from (by(Rule.OR_I, part) for part in goal.parts)
            case Connective.IFF:
                yield by(Rule.DF, self.nodes.spelt_out(goal))
            case Quantifier.ALL:
                for name in self.fresh_names(context):
                    within = self.contexts.extend(context, names=[name])
                    yield by(Rule.UI, self.nodes.instance(goal, name), within)
            case Quantifier.SOME:
                yield from (by(Rule.EI, self.nodes.instance(goal, n)) for n in context.names)
        if goal.kind is Not and goal.parts[0].kind is Not:
            yield by(Rule.DN, goal.parts[0].parts[0])
        if len(set(equated(goal))) == 1 and Rule.ID_I in rules:
            yield planner.infer(goal, Rule.ID_I)

    def reductio(self, context: Context, goal: Node, choices: int) -> Attempts:
        denied = goal.kind is Not
        if denied or Rule.DN in self.rules:
            assumed = self.planner.assume(goal.parts[0] if denied else self.nodes.negation(goal))
            within = self.under(context, assumed)
            at_hand: Sequence[Plan | None] = within.clashes[:_MAX_CLASHES]
            for clash in at_hand or [self.reach(within, None, choices)]:
                plan = clash and self.planner.deny(assumed, clash)
                yield plan if denied else plan and self.planner.infer(goal, Rule.DN, plan)

    def clashes(self, context: Context, choices: int) -> Attempts:
        yield from context.clashes[:_MAX_CLASHES]
        if context.clashes or not choices:
            return
        choices -= 1
        # vE and EE need a formula to aim at, so any fact may be contradicted to give them one.
        splits = self.disjunctions(context) or self.existentials(context)
        for denial in reversed(context.of_kind(Not)):
            body = denial.node.parts[0]
            compound = body.kind is not Not and (body.parts or isinstance(body.kind, Quantifier))
            if compound or splits or equated(body) or self.identities(context):
                fact = self.reach(context, body, choices)
                yield fact and self.planner.conjoin(fact, denial)
        yield from self.detours(context, None, choices)
        if splits and (latest := context.latest) and latest.node.kind is not Not:
            opposite = self.reach(context, self.nodes.negation(latest.node), choices)
            yield opposite and self.planner.conjoin(latest, opposite)

    def cases(self, context: Context, goal: Node, choices: int) -> Attempts:
        for either in self.disjunctions(context):
            cited = [either]
            for assumed in map(self.planner.assume, either.node.parts):
                result = self.reach(self.under(context, assumed), goal, choices)
                if result is None:
                    break
                if not result.rests & assumed.rests:
                    yield result
                    break
                cited += assumed, result
            else:
                yield self.planner.infer(goal, Rule.OR_E, *cited)

    def typical_cases(self, context: Context, goal: Node, choices: int) -> Attempts:
        for some in self.existentials(context):
            for name in self.fresh_names(context):
                typical = self.planner.assume(self.nodes.instance(some.node, name))
                within = self.contexts.extend(context, [typical], names=[name])
                result = self.reach(within, goal, choices)
                if result and result.rests & typical.rests:
                    result = self.planner.infer(goal, Rule.EE, some, typical, result)
                yield result

    def detours(self, context: Context, goal: Goal, choices: int) -> Attempts:
        """Proves what MPP or MTT needs, or names a thing for UE or EI, and then carries on."""
        negation = self.nodes.negation
        for conditional in context.conditionals:
            left, right = conditional.node.parts
            if right in context.facts or left.negation in context.facts:
                continue
            ways = (Rule.MPP, left, right), (Rule.MTT, negation(right), negation(left))
            for rule, needed, gained in ways:
                if rule in self.rules and (minor := self.reach(context, needed, choices)):
                    lemma = self.planner.infer(gained, rule, conditional, minor)
                    yield self.reach(self.contexts.extend(context, lemma=lemma), goal, choices)
        wanted = goal is not None and goal.kind is Quantifier.SOME
        if not context.names and (wanted or context.of_kind(Quantifier.ALL)):
            for name in self.written_names or [fresh_name(())]:
                yield self.reach(self.contexts.extend(context, names=[name]), goal, choices)

    def rewritings(self, context: Context, goal: Node, choices: int) -> Attempts:
        for identity in self.identities(context):
            old, new = equated(identity.node)
            if new in goal.names:
                before = self.nodes.of(substitute(goal.formula, new, old))
                plan = self.reach(context, before, choices)
                yield plan and self.planner.infer(goal, Rule.ID_E, identity, plan)

    def under(self, context: Context, assumed: Plan) -> Context:
        return self.contexts.extend(context, [assumed])

    def fresh_names(self, context: Context) -> list[str]:
        """Those that the written lines suggest come first."""
        suggested = [n for n in self.written_names if is_arbitrary(n) and n not in context.names]
        return list(dict.fromkeys((*suggested, fresh_name(context.names))))

    def disjunctions(self, context: Context) -> list[Plan]:
        found = context.of_kind(Connective.OR) if Rule.OR_E in self.rules else []
        return [plan for plan in found if context.facts.keys().isdisjoint(plan.node.parts)]

    def existentials(self, context: Context) -> list[Plan]:
        return [
            plan
            for plan in (context.of_kind(Quantifier.SOME) if Rule.EE in self.rules else [])
            if all(self.nodes.instance(plan.node, n) not in context.facts for n in context.names)
        ]

    def identities(self, context: Context) -> list[Plan]:
        if Rule.ID_E not in self.rules or len(context.names) < 2:
            return []
        return [plan for node, plan in context.facts.items() if len(set(equated(node))) == 2]
