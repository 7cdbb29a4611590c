"""A finished game, move by move: which moves were safe, and which could have been challenged.

A move that only leaves an earlier flub standing can be challenged too, so it is a flub. What its
maker should have done is challenge, and the missed challenge is counted once, at the first flub.
"""

from dataclasses import replace
from random import Random

from games.engine.budget import Budget
from games.engine.computer import Mark, Remark
from validity.engine.actions import Added, ChallengeKind, ClaimKind, Move
from validity.engine.lines import write_placement
from validity.engine.mat import Mat, Placement, Section
from validity.engine.state import State
from validity.logic.checker import check
from validity.logic.rules import System
from validity.search.bases import Found, NoBasis
from validity.search.marks import Judge, Judgement
from validity.search.moves import by_taste

MARKING_SECONDS = 15.0
ADVICE_SECONDS = 4.0
EFFORTS = (0.05, 0.3, 1.5)
"""Seconds for one search. Every move has a short one before any has a longer."""

_TASTE = {Section.NECESSARY: 1.0, Section.POSSIBLE: 1.0, Section.REJECTED: 8.0}


def judge_move(mat: Mat, placement: Placement, system: System, budget: Budget) -> Judgement:
    """Raises `Illegal` if the move cannot be made at all."""
    return Judge(system, budget).mark(mat.place(placement), budget.left / 2)


def review(finished: State, /) -> list[Remark]:
    """A remark for each move, in order."""
    rules = finished.system
    marks = _marks(finished, Judge(rules, Budget(MARKING_SECONDS)))
    adviser = Judge(rules, Budget(ADVICE_SECONDS))
    events = [event for event, action in enumerate(finished.log, 1) if isinstance(action, Move)]
    remarks = []
    for number, (event, move) in enumerate(zip(events, finished.moves, strict=True), 1):
        now, before = marks[number], marks.get(number - 1)
        remark = Remark(event, move.seat, now.mark, now.kind, now.evidence)
        if now.mark is Mark.FLUB:
            others = tuple(seat for seat in finished.seats if seat != move.seat)
            passed = number < len(finished.moves) and not (before and before.kind == now.kind)
            remark = replace(
                remark,
                better=_better(finished.mat_after(number - 1), before, adviser),
                could_challenge=others,
                missed_by=others if passed else (),
            )
        remarks.append(remark)
    return remarks


def _marks(finished: State, judge: Judge) -> dict[int, Judgement]:
    """By the number of the move."""
    sustained = _sustained(finished, judge.system)
    marks = dict.fromkeys(range(1, len(finished.mats)), Judgement(Mark.UNKNOWN))
    for seconds in EFFORTS:
        # A proof that is possible on one mat is possible on all before it, so start from the end.
        for number in reversed(marks):
            if marks[number].mark is Mark.UNKNOWN:
                for proof in sustained:
                    judge.learn(proof)
                marks[number] = judge.mark(finished.mat_after(number), seconds)
        _carry_forward(marks)
    return marks


def _carry_forward(marks: dict[int, Judgement]) -> None:
    """No move makes a basis possible again."""
    lost = None
    for number, judgement in marks.items():
        if lost and judgement.kind != ChallengeKind.COMPLETE:
            reason = f"No basis has been possible since move {lost}."
            marks[number] = Judgement(Mark.FLUB, ChallengeKind.IMPOSSIBLE.value, reason)
        elif not lost and judgement.kind == ChallengeKind.IMPOSSIBLE:
            lost = number


def _sustained(finished: State, rules: System) -> list[Found]:
    duties = finished.dispute.duties if finished.dispute else ()
    texts = (duty.text for duty in duties if duty.text and duty.verdict and duty.verdict.sustained)
    reports = ((text, check(text, rules)) for text in dict.fromkeys(texts))
    return [Found(text, report.lines) for text, report in reports if report.error is None]


def _better(mat: Mat, before: Judgement | None, judge: Judge) -> str:
    """What could have been done on this mat, if that can be shown."""
    if before and before.mark is Mark.FLUB:
        return f"challenge {before.kind}"
    if isinstance(judge.basis(mat, Added.ANY, EFFORTS[1]), NoBasis):
        return "" if before else f"claim {ClaimKind.INADEQUATE}"
    budget, all_flub = judge.budget.part(ADVICE_SECONDS / 3), True
    for move in by_taste(mat, _TASTE, Random(0)):
        if not budget.left:
            return ""
        mark = judge.mark(mat.place(move), EFFORTS[0]).mark
        if mark is Mark.SAFE:
            return write_placement(move)
        all_flub &= mark is Mark.FLUB
    stuck = all_flub and isinstance(judge.basis(mat, Added.ONE, EFFORTS[1]), Found)
    return f"claim {ClaimKind.STUCK}" if stuck else ""
