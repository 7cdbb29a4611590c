"""What can be solved on a mat, and whether what a player wrote does solve it."""

from collections.abc import Iterable

from games.engine.wording import in_series
from plainlang.engine.actions import Fault, Verdict
from plainlang.engine.mat import Mat, Move, Section
from plainlang.logic.inquiry import signed_of
from plainlang.logic.meaning import meaning_of
from plainlang.logic.statements import Signed, Statement


def possible(norm: Statement, mat: Mat) -> frozenset[Signed] | None:
    """A solution that uses any number of unmoved letters, or None if there is none."""
    return _find(norm, mat, at_most_one_of=())


def within_one(norm: Statement, mat: Mat) -> frozenset[Signed] | None:
    """A solution that uses at most one unmoved letter, or None if there is none."""
    return _find(norm, mat, at_most_one_of=mat.unmoved)


def _find(norm: Statement, mat: Mat, at_most_one_of: tuple[str, ...]) -> frozenset[Signed] | None:
    allowed = (*mat.permitted, *mat.unmoved)
    return meaning_of(norm).find_conditions(mat.goals, mat.required, allowed, at_most_one_of)


def judge_solution(
    norm: Statement, mat: Mat, conditions: frozenset[Signed], *, within_one: bool
) -> Verdict:
    """The mat's rules come first, then the norm's. `conditions` is not empty."""
    if fault := _against_mat(mat, conditions, within_one):
        return fault
    meaning, goals = meaning_of(norm), frozenset(mat.goals)
    if strays := goals - meaning.results:
        reason = f"Every goal must be a result, and the norm's results leave out {listed(strays)}."
        return Verdict(False, reason, Fault.GOAL_NOT_A_RESULT)
    if strays := conditions - meaning.conditions:
        reason = f"A solution uses only the norm's conditions, which leave out {listed(strays)}."
        return Verdict(False, reason, Fault.NOT_A_CONDITION)
    if not meaning.consistent(conditions):
        reason = f"No case obeys the norm and has {listed(conditions)}, so nothing is reached."
        return Verdict(False, reason, Fault.INCONSISTENT)
    if (case := meaning.counter_case(conditions, goals)) is not None:
        facts = frozenset(signed_of(case))
        reason = (
            f"From {listed(conditions)} the norm does not reach {listed(goals - facts)}. "
            f"This case obeys the norm: {listed(facts)}."
        )
        return Verdict(False, reason, Fault.DOES_NOT_REACH, facts)
    unmoved = {letter for letter, _ in conditions}.intersection(mat.unmoved)
    reason = (
        f"From {listed(conditions)} the norm reaches {listed(goals)}. The solution keeps to the "
        f"mat, and of the unmoved letters it uses {listed(unmoved) or 'none'}."
    )
    return Verdict(True, reason)


def _against_mat(mat: Mat, conditions: frozenset[Signed], within_one: bool) -> Verdict | None:
    used = {letter for letter, _ in conditions}
    if barred := used.intersection(mat.forbidden):
        reason = f"A solution may use no FORBIDDEN letter, and this one uses {listed(barred)}."
        return Verdict(False, reason, Fault.USES_FORBIDDEN)
    if barred := used.intersection(goal.letter for goal in mat.goals):
        reason = f"A solution may use no GOAL letter, and this one uses {listed(barred)}."
        return Verdict(False, reason, Fault.USES_GOAL)
    if missing := set(mat.required) - used:
        reason = f"A solution uses each REQUIRED letter, and this one leaves out {listed(missing)}."
        return Verdict(False, reason, Fault.OMITS_REQUIRED)
    if within_one and len(unmoved := used.intersection(mat.unmoved)) > 1:
        reason = f"It may use at most one unmoved letter, and it uses {listed(unmoved)}."
        return Verdict(False, reason, Fault.NOT_WITHIN_ONE)
    return None


def judge_impossible(norm: Statement, mat: Mat) -> Verdict:
    """Whether it is true that the mat has no solution."""
    if solution := possible(norm, mat):
        return Verdict(False, f"A solution was possible, namely {listed(solution)}.")
    return Verdict(True, "No solution was possible.")


def judge_ok_move(norm: Statement, mat: Mat, move: Move | None) -> Verdict:
    """An OK move is a legal play after which a solution is possible but not within one."""
    if move is None:
        reason = "An OK move was owed, to show that the flub could be avoided, and none was given."
        return Verdict(False, reason, Fault.NO_OK_MOVE)
    name = _named(move)
    if objection := mat.objection(move):
        reason = f"It is no OK move to {name}, since that was not a legal play. {objection}"
        return Verdict(False, reason, Fault.OK_MOVE_ILLEGAL)
    after = mat.after(move)
    solution = possible(norm, after)
    if solution is None:
        reason = f"It is no OK move to {name}: no solution would then be possible."
        return Verdict(False, reason, Fault.OK_MOVE_IMPOSSIBLE)
    if near := within_one(norm, after):
        reason = (
            f"It is no OK move to {name}: a solution would then be within one, "
            f"namely {listed(near)}."
        )
        return Verdict(False, reason, Fault.OK_MOVE_WITHIN_ONE)
    reason = (
        f"It is an OK move to {name}: no solution would then be within one, "
        f"and one would be possible, namely {listed(solution)}."
    )
    return Verdict(True, reason)


def _named(move: Move) -> str:
    play = {
        Section.GOAL: f"make {move.signed} a goal",
        Section.FORBIDDEN: f"forbid {move.signed}",
        Section.PERMITTED: f"permit {move.signed}",
        Section.REQUIRED: f"require {move.signed}",
    }[move.section]
    return f"forbid {move.bonus} as a bonus and {play}" if move.bonus else play


def listed(letters: Iterable[Signed] | Iterable[str]) -> str:
    """Such as `a, c and Ne`."""
    names = sorted(map(str, letters), key=lambda name: (name[-1], len(name)))
    return in_series(names)
