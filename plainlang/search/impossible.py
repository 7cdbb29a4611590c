"""Names the goal or the letter that leaves no solution possible."""

from collections.abc import Sequence
from dataclasses import replace

from games.engine.budget import Budget
from plainlang.engine.mat import Mat
from plainlang.engine.solutions import listed, possible
from plainlang.logic.meaning import meaning_of
from plainlang.logic.statements import Statement


def at_fault(norm: Statement, mat: Mat, budget: Budget) -> Mat:
    """A part of an impossible mat that is impossible too, and has no letter to spare.

    It keeps a goal, as every mat that is played on has one.
    """
    for letter in (*reversed(mat.forbidden), *mat.required, *(goal.letter for goal in mat.goals)):
        budget.check()
        lighter = _without(mat, letter)
        if lighter.goals and possible(norm, lighter) is None:
            mat = lighter
    return replace(mat, permitted=())


def _without(mat: Mat, letter: str) -> Mat:
    return replace(
        mat,
        goals=tuple(goal for goal in mat.goals if goal.letter != letter),
        forbidden=tuple(each for each in mat.forbidden if each != letter),
        required=tuple(each for each in mat.required if each != letter),
    )


def why_impossible(norm: Statement, mat: Mat, budget: Budget) -> str:
    """A clause, which fits after "No solution is possible:"."""
    meaning = meaning_of(norm)
    if strays := [goal for goal in mat.goals if goal not in meaning.results]:
        return f"the goal {strays[0]} is not one of the norm's results"
    conditions = {letter for letter, _ in meaning.conditions}
    if idle := [letter for letter in mat.required if letter not in conditions]:
        return f"{idle[0]} is required, and is not one of the norm's conditions"
    part = at_fault(norm, mat, budget)
    goals = listed(part.goals)
    goals = f"the goals {goals} together" if len(part.goals) > 1 else f"the goal {goals}"
    limits = []
    if part.forbidden:
        limits.append(f"without {_placed(part.forbidden, 'forbidden')}")
    if part.required:
        limits.append(f"while using {_placed(part.required, 'required')}")
    return f"nothing reaches {goals} {', and '.join(limits) or 'under this norm'}"


def _placed(letters: Sequence[str], section: str) -> str:
    return f"{listed(letters)}, which {'are' if len(letters) > 1 else 'is'} {section}"
