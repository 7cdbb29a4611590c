"""What is at hand inside a subproof: all that follows by elimination alone."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace

from validity.logic.fitch.forms import DUAL_CONNECTIVES, DUAL_QUANTIFIERS
from validity.logic.fitch.rules import FitchRule
from validity.logic.formulas import IDENTITY, Atom, Connective, Not, Quantified, Quantifier
from validity.search.fitch.drafts import Draft
from validity.search.fitch.steps import Maker, Maybe, Step, Subproof, is_denial
from validity.search.goals.contexts import equated
from validity.search.goals.nodes import EVERYWHERE, Node

_R = FitchRule


@dataclass(slots=True, eq=False)
class Context:
    assumed: frozenset[Node] = frozenset()
    lemmas: frozenset[Node] = frozenset()
    names: tuple[str, ...] = ()
    truth: int = EVERYWHERE
    facts: dict[Node, Step] = field(default_factory=dict)
    waiting: list[Step] = field(default_factory=list)
    """Facts that give another once a minor premiss is at hand."""
    ended: dict[tuple[Node, Node], Subproof] = field(default_factory=dict)
    """The student's subproofs, by their first and last formulas."""
    open: Draft | None = None
    """The student's subproof that is open just inside this."""

    def of_kind(self, kind: object) -> list[Step]:
        return [step for node, step in self.facts.items() if node.kind is kind]


class Contexts:
    def __init__(self, maker: Maker, spend: Callable[[], None], eager: bool) -> None:
        """If `eager`, what a derived rule would give is at hand even where it takes many lines."""
        self._maker, self._nodes, self._spend, self._eager = maker, maker.nodes, spend, eager
        self._known: dict[object, Context] = {}

    def enter(self, old: Context, draft: Draft) -> Context:
        """With the student's lines."""
        if (old, draft) not in self._known:
            steps = list(draft.steps.values())
            assumed = [step.node for step in steps if step.rule is _R.ASSUMPTION]
            ended = {(each.assumed, each.last.node): each for each in draft.ended.values()}
            for each in ended.values():
                steps += self.refuted(each) if each.last.node is self._maker.falsum else ()
            names = [name for step in steps for name in sorted(step.node.names)]
            new = self._extended(old, assumed, steps, names)
            self._known[old, draft] = replace(new, ended=old.ended | ended, open=draft.open)
        return self._known[old, draft]

    def refuted(self, inner: Subproof) -> list[Step]:
        """What a subproof that ends in ⊥ gives."""
        goals = [
            *inner.assumed.parts[: is_denial(inner.assumed)],
            self._nodes.negation(inner.assumed),
        ]
        return list(filter(None, (self._maker.refute(goal, inner) for goal in goals)))

    def assuming(self, old: Context, node: Node) -> Context:
        names = tuple(dict.fromkeys((*old.names, *sorted(node.names))))
        key = old.assumed | {node}, old.lemmas, names, None
        if key not in self._known:
            new = self._extended(old, [node], [self._maker.assume(node)], names)
            self._known[key] = replace(new, open=None)
        return self._known[key]

    def knowing(self, old: Context, lemma: Step) -> Context:
        """A lemma that finishes the student's open subproof leaves none to finish."""
        lemmas, still_open = old.lemmas | {lemma.node}, None if lemma.continues else old.open
        key = old.assumed, lemmas, old.names, still_open, lemma.lines
        if key not in self._known:
            new = self._extended(old, (), [lemma], ())
            self._known[key] = replace(new, lemmas=lemmas, open=still_open)
        return self._known[key]

    def naming(self, old: Context, names: Iterable[str]) -> Context:
        named = tuple(dict.fromkeys((*old.names, *names)))
        if named == old.names:
            return old
        if (old, named) not in self._known:
            self._known[old, named] = self._extended(old, (), [], named)
        return self._known[old, named]

    def _extended(
        self, old: Context, assumed: Iterable[Node], added: list[Step], names: Iterable[str]
    ) -> Context:
        new = replace(old, facts=dict(old.facts), waiting=old.waiting[:])
        new.names = tuple(dict.fromkeys((*old.names, *names)))
        for node in assumed:
            new.assumed |= {node}
            new.truth &= node.truth
        # What is assumed or written costs nothing more, so it replaces a derived fact.
        new.facts.update({e.node: e for e in added if e.node in old.facts and not e.lines})
        queue: deque[Maybe] = deque(added)
        if fresh := new.names[len(old.names) :]:
            for step in old.facts.values():
                queue += self._instances(step, fresh)
        self._saturate(new, queue)
        return new

    def _saturate(self, context: Context, queue: deque[Maybe]) -> None:
        facts, maker = context.facts, self._maker
        while queue:
            while queue:
                step = queue.popleft()
                if step is None:
                    continue
                if known := facts.get(step.node):
                    if step.lines.bit_count() < known.lines.bit_count():
                        facts[step.node] = step
                    continue
                self._spend()
                facts[step.node] = step
                if (denial := step.node.negation) and denial in facts:
                    queue.append(maker.clash(facts[denial], step))
                if is_denial(step.node):
                    queue.append(maker.clash(step, facts.get(step.node.parts[0])))
                if step.node is not maker.falsum:
                    queue += self._eliminated(context, step)
            waiting, context.waiting = context.waiting, []
            for major in waiting:
                if result := next(filter(None, self._detached(context, major)), None):
                    queue.append(result)
                else:
                    context.waiting.append(major)

    def _uses(self, derived: FitchRule) -> bool:
        return self._eager or derived in self._maker.rules

    def _eliminated(self, context: Context, step: Step) -> Iterator[Maybe]:
        node, maker = step.node, self._maker
        body = node.parts[0] if is_denial(node) else None
        if node.kind is Connective.AND:
            yield from (maker.conjunct(step, part) for part in node.parts)
        elif len(node.parts) == 2 or (body and body.kind is Connective.AND):
            context.waiting.append(step)
        elif len(set(pair := equated(node))) == 2:
            same = maker.by(_R.ID_I, self._nodes.of(Atom(IDENTITY, (pair[0], pair[0]))))
            yield maker.by(_R.ID_E, self._nodes.of(Atom(IDENTITY, pair[::-1])), step, same)
        yield from self._instances(step, context.names)
        if body is None or body is maker.falsum:
            return
        if is_denial(body) and self._uses(_R.DOUBLE_NOT_E):
            yield maker.undouble(step)
        elif len(set(equated(body))) == 1:
            yield maker.clash(step, maker.by(_R.ID_I, body))
        elif exchange := self.exchanged(node):
            yield maker.by(*exchange, step)
        if self._eager:
            yield from self._parts_denied(step, body)

    def _parts_denied(self, step: Step, body: Node) -> Iterator[Maybe]:
        maker = self._maker
        if body.kind is Connective.OR:
            for part in body.parts:
                yield maker.deny(
                    part, maker.clash(step, maker.by(_R.OR_I, body, maker.assume(part)))
                )
        elif body.kind is Connective.IF:
            left, right = body.parts
            denial = self._nodes.negation(left)
            anyway = maker.explode(right, maker.clash(maker.assume(denial), maker.assume(left)))
            for goal, assumed, last in (
                (left, denial, anyway),
                (self._nodes.negation(right), right, maker.assume(right)),
            ):
                absurdity = maker.clash(step, maker.by(_R.IF_I, body, maker.subproof(left, last)))
                yield maker.refute(goal, maker.subproof(assumed, absurdity))

    def exchanged(self, node: Node) -> tuple[FitchRule, Node] | None:
        """What DeM or CQ exchanges this with, in either direction."""
        nodes, formula = self._nodes, node.formula
        if self._maker.rules.isdisjoint((_R.DE_MORGAN, _R.CONVERSION)):
            return None
        if is_denial(node) and (body := node.parts[0]).kind in DUAL_CONNECTIVES:
            denials = map(nodes.negation, body.parts)
            return _R.DE_MORGAN, nodes.join(DUAL_CONNECTIVES[body.kind], *denials)
        if node.kind in DUAL_CONNECTIVES and all(map(is_denial, node.parts)):
            inside = nodes.join(
                DUAL_CONNECTIVES[node.kind], *(part.parts[0] for part in node.parts)
            )
            return _R.DE_MORGAN, nodes.negation(inside)
        match formula:
            case Not(Quantified(quantifier, variable, rest)):
                dual = DUAL_QUANTIFIERS[quantifier]
                return _R.CONVERSION, nodes.of(Quantified(dual, variable, Not(rest)))
            case Quantified(quantifier, variable, Not(rest)):
                dual = DUAL_QUANTIFIERS[quantifier]
                return _R.CONVERSION, nodes.of(Not(Quantified(dual, variable, rest)))
        return None

    def _instances(self, step: Step, names: Iterable[str]) -> Iterator[Maybe]:
        node, maker = step.node, self._maker
        if node.kind is Quantifier.ALL:
            yield from (maker.by(_R.ALL_E, self._nodes.instance(node, n), step) for n in names)
        elif self._eager and is_denial(node) and (some := node.parts[0]).kind is Quantifier.SOME:
            for example in (self._nodes.instance(some, name) for name in names):
                general = maker.by(_R.SOME_I, some, maker.assume(example))
                yield maker.deny(example, maker.clash(step, general))

    def _detached(self, context: Context, major: Step) -> Iterator[Maybe]:
        node, maker = major.node, self._maker

        def denials(parts: Iterable[Node]) -> Iterator[Step]:
            return filter(None, (context.facts.get(e.negation) for e in parts if e.negation))

        if node.kind is Connective.OR:
            if self._uses(_R.SYLLOGISM):
                yield from (maker.syllogism(major, denial) for denial in denials(node.parts))
        elif is_denial(node):
            both = node.parts[0]
            yield maker.clash(major, self._at_hand(context, both))
            for known, other in (both.parts, both.parts[::-1]) if self._eager else ():
                if known in context.facts and both is not maker.falsum:
                    halves = {known: context.facts[known], other: maker.assume(other)}
                    joined = maker.by(_R.AND_I, both, *(halves[each] for each in both.parts))
                    yield maker.deny(other, maker.clash(major, joined))
        else:
            iff = node.kind is Connective.IFF
            for side in node.parts[: 1 + iff]:
                yield maker.detach(major, self._at_hand(context, side))
            if self._eager if iff else self._uses(_R.TOLLENS):
                yield from (maker.tollens(major, each) for each in denials(node.parts[not iff :]))

    def _at_hand(self, context: Context, node: Node) -> Maybe:
        """A fact, or something put together from facts with no new assumption."""
        if node in context.facts or node is self._maker.falsum:
            return context.facts.get(node)
        by = self._maker.by
        if node.kind is Connective.AND:
            left = self._at_hand(context, node.parts[0])
            return left and by(_R.AND_I, node, left, self._at_hand(context, node.parts[1]))
        if node.kind is Connective.OR:
            either = self._at_hand(context, node.parts[0]) or self._at_hand(context, node.parts[1])
            return either and by(_R.OR_I, node, either)
        if node.kind is Quantifier.SOME:
            examples = (context.facts.get(self._nodes.instance(node, n)) for n in context.names)
            return by(_R.SOME_I, node, next(filter(None, examples), None))
        return by(_R.ID_I, node) if len(set(equated(node))) == 1 else None
