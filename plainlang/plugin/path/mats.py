"""Tasks on a mat, with the norm in view. The table's own referee judges them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import inf

from django.http import QueryDict

from games.engine.budget import Budget
from games.engine.refusals import Malformed
from games.play.choices import Option
from games.play.puzzles import Judgement
from plainlang.engine.actions import Fault
from plainlang.engine.mat import Mat, Move, Section
from plainlang.engine.solutions import judge_solution, listed, possible, within_one
from plainlang.forms.board import read_solution
from plainlang.logic.inquiry import case_of
from plainlang.logic.meaning import meaning_of
from plainlang.logic.statements import Signed, Statement
from plainlang.plugin.path.exercises import Exercise, Told, as_answer
from plainlang.search.moves import ok_moves

_IDEAS = {
    Fault.USES_FORBIDDEN: "mat",
    Fault.OMITS_REQUIRED: "mat",
    Fault.NOT_WITHIN_ONE: "within-one",
}
_ZONES = {
    Section.GOAL: "reach this",
    Section.REQUIRED: "must be used",
    Section.PERMITTED: "may be used",
    Section.FORBIDDEN: "may not be used",
    None: "",
}


@dataclass(frozen=True)
class Zone:
    name: str
    meaning: str
    letters: list[Signed]


def zones(norm: Statement, mat: Mat) -> list[Zone]:
    """Those that are not empty. A condition is shown with the sign that it has in the norm."""
    known = {*meaning_of(norm).conditions, *mat.goals}
    shown = sorted([*known, *map(Signed, set(mat.letters) - {each.letter for each in known})])
    return [
        Zone(section or "unplayed", meaning, letters)
        for section, meaning in _ZONES.items()
        if (letters := [each for each in shown if mat.section_of(each.letter) is section])
    ]


@dataclass(frozen=True, kw_only=True)
class Solve(Exercise):
    template = "plainlang/path/solve.html"
    mat: Mat
    within_one: bool = False

    @property
    def zones(self) -> list[Zone]:
        return zones(self.sign.norm, self.mat)

    def judge(self, data: QueryDict) -> Judgement:
        conditions = read_solution(1, data).conditions
        if not {each.letter for each in conditions} <= set(self.mat.letters):
            raise Malformed("That is not one of the sentences. Reload the page and try again.")
        verdict = judge_solution(self.sign.norm, self.mat, conditions, within_one=self.within_one)
        if verdict.sustained:
            told = Told(self.sign, lines=[f"You reach it with {listed(conditions)}. {self.why}"])
        elif verdict.case:
            said = "The norm allows this case. It has all that you tapped, but it misses a goal."
            told = Told(self.sign, case_of(verdict.case), [said])
        else:
            told = Told(self.sign, lines=[verdict.reason])
        answer = as_answer(conditions=sorted(map(str, conditions)))
        idea = _IDEAS.get(verdict.error, "") if verdict.error else ""
        return Judgement(verdict.sustained, answer, told, idea=idea)

    def model(self) -> Mapping[str, Sequence[str]]:
        found = (within_one if self.within_one else possible)(self.sign.norm, self.mat)
        return {"conditions": [str(each) for each in sorted(found or ())]}

    def hints(self) -> Sequence[str]:
        *given, _ = solution = self.model()["conditions"]
        return [
            f"One solution uses {len(solution)} of the sentences.",
            *(f"It uses {each}." for each in given),
        ]


def calls(norm: Statement, before: Mat, move: Move) -> list[Option]:
    """What a player might do about this play, each with why it is right or wrong."""
    after = before.after(move)
    solution, near = possible(norm, after), within_one(norm, after)
    avoidable = any(ok_moves(norm, before, Budget(inf)))
    if solution is None:
        why = "Every way to the goal is now blocked, so no solution is possible."
    elif near:
        other = "An OK move was open instead." if avoidable else "But there was no OK move."
        why = f"This solution needs at most one unplayed sentence: {listed(near)}. {other}"
    else:
        why = f"A solution is possible: {listed(solution)}. But none is within one."
    return [
        Option("Force-out: within one, but nobody flubbed", why, right=True)
        if near and not avoidable
        else Option("Play on: that was an OK move", why, right=bool(solution and not near)),
        Option("Challenge P: no solution is possible", why, right=solution is None),
        Option("Challenge A: a solution is within one", why, right=bool(near and avoidable)),
    ]
