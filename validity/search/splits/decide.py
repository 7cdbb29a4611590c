"""Decides a propositional sequent, and replays the solver's reasons as a proof.

Each part of the sequent is a variable. A learnt lemma is proved once, from its literals as
assumptions, and CP and MPP then put whatever proves those literals in their place. So a proof grows
in step with the search, and no formula in it is much more than twice as long as the sequent's.
"""

from collections.abc import Mapping

from games.engine.budget import Budget
from validity.logic.countermodels import Countermodel
from validity.logic.formulas import Atom, Binary, Formula, Not, Sequent
from validity.search import derivations as by
from validity.search.derivations import Derivation
from validity.search.solver import Clause, Solver
from validity.search.splits.meanings import Clash, Meaning, conclude, meanings, restate


def decide(sequent: Sequent, budget: Budget) -> Derivation | Countermodel:
    """Raises OverBudget if there is not the time."""
    goal = sequent.conclusion
    opposite = goal.body if isinstance(goal, Not) else Not(goal)
    parts = _Parts(budget)
    for claim in (*sequent.premisses, opposite):
        parts.claim(claim)
    if not parts.solver.solve():
        return conclude(goal, *_Replay(parts, budget).run())
    true = map(parts.formula, parts.solver.true)
    letters = sorted(each.letter for each in true if isinstance(each, Atom))
    return Countermodel(1, {}, tuple((letter, ()) for letter in letters))


class _Parts:
    def __init__(self, budget: Budget) -> None:
        self.solver = Solver(budget)
        self.formulas: list[Formula] = []
        self.meanings: dict[Clause, Meaning] = {}
        self._variables: dict[Formula, int] = {}
        self._budget = budget

    def claim(self, claim: Formula) -> None:
        self._add(((Not(claim),), lambda denial: (by.assume(claim), denial)))

    def formula(self, literal: int) -> Formula:
        formula = self.formulas[abs(literal) - 1]
        return formula if literal > 0 else Not(formula)

    def _add(self, meaning: Meaning) -> None:
        self.meanings[self.solver.add([-self.literal(each) for each in meaning[0]])] = meaning

    def literal(self, formula: Formula) -> int:
        if isinstance(formula, Not):
            return -self.literal(formula.body)
        if (variable := self._variables.get(formula)) is None:
            self._budget.check()
            self.formulas.append(formula)
            variable = self._variables[formula] = len(self.formulas)
            if isinstance(formula, Binary):
                for meaning in meanings(formula):
                    self._add(meaning)
        return variable


class _Replay:
    def __init__(self, parts: _Parts, budget: Budget) -> None:
        self._parts = parts
        self._budget = budget
        self._outright: dict[int, Derivation] = {}
        self._lemmas: dict[Clause, Clash] = {}

    def run(self) -> Clash:
        """Proves only what the last conflict needs, each thing after those that it needs."""
        solver = self._parts.solver
        assert solver.refuted
        pending: list[int | Clause] = [solver.refuted, *solver.refuted.denials]
        while pending:
            self._budget.check()
            item = pending.pop()
            if self._is_ready(item):
                continue
            if missing := [each for each in solver.needs(item) if not self._is_ready(each)]:
                pending += item, *missing
            elif isinstance(item, int):
                self._outright[item] = self._force(item, solver.reasons[item], {})
            else:
                self._lemmas[item] = self._prove(item)
        return self._clash(solver.refuted, {})

    def _is_ready(self, item: int | Clause) -> bool:
        if isinstance(item, int):
            return item in self._outright
        return item in self._lemmas or item.conflict is None

    def _prove(self, lemma: Clause) -> Clash:
        assert lemma.conflict
        steps = {literal: by.assume(self._parts.formula(literal)) for literal in lemma.denials}
        for literal, reason in zip(lemma.forced, lemma.reasons, strict=True):
            steps[literal] = self._force(literal, reason, steps)
        return self._clash(lemma.conflict, steps)

    def _clash(self, clause: Clause, steps: Mapping[int, Derivation]) -> Clash:
        if clause.conflict:
            last = -clause.literals[0]
            held, forced = (
                steps.get(last) or self._outright[last],
                self._force(-last, clause, steps),
            )
            return (held, forced) if last > 0 else (forced, held)
        formulas, clash = self._parts.meanings[clause]
        literals = map(self._parts.literal, formulas)
        held_steps = (steps.get(each) or self._outright[each] for each in literals)
        return clash(*map(restate, held_steps, formulas))

    def _force(self, literal: int, reason: Clause, steps: Mapping[int, Derivation]) -> Derivation:
        self._budget.check()
        formula, supposed = self._parts.formula(literal), by.assume(self._parts.formula(-literal))
        if reason.conflict:
            result = _settle(formula, supposed, self._lemmas[reason])
            for each in reason.denials:
                if each != -literal:
                    result = _cut(steps.get(each) or self._outright[each], result)
            return result
        causes = {each: steps[each] for each in reason.denials if each in steps}
        return _settle(formula, supposed, self._clash(reason, causes | {-literal: supposed}))


def _settle(formula: Formula, supposed: Derivation, clash: Clash) -> Derivation:
    """One half of a clash may already be the formula, with no need of the supposition."""
    for half in clash:
        if supposed.formula not in half.assumptions:
            core = half.formula
            while isinstance(core, Not) and isinstance(core.body, Not):
                core = core.body.body
            if core == formula:
                return restate(half, formula)
    return conclude(formula, *clash)


def _cut(proof: Derivation, result: Derivation) -> Derivation:
    """The result, resting on what the proof rests on in place of what it proves."""
    if proof.formula not in result.assumptions or proof.formula in proof.assumptions:
        return result
    return by.modus_ponens(by.conditional_proof(by.assume(proof.formula), result), proof)
