"""Looks back over a finished match, with the norm in view."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from games.engine.computer import Act, Mark, Remark
from games.engine.refusals import OverBudget
from games.engine.table import Outcome
from plainlang.engine import play
from plainlang.engine.actions import (
    Challenge,
    ForceOut,
    Guess,
    Join,
    Late,
    Leave,
    Pass,
    Play,
    Remove,
    Solve,
)
from plainlang.engine.scores import FOUND_NORM, outcomes
from plainlang.engine.state import MatchStep, State
from plainlang.logic.differences import difference
from plainlang.logic.questions import Ultimate
from plainlang.logic.statements import Statement
from plainlang.logic.writing import to_notation
from plainlang.search.deciding import Loss, Step, loss_of
from plainlang.search.hindsight import Position, unseated
from plainlang.search.review_calls import CallReview
from plainlang.search.review_plays import of_play

GUESS = "guess"
MISSED_NORM = "missed the norm"


def review(finished: State, /) -> list[Remark]:
    """A remark on each action that can be right or wrong, in the order in which they were made."""
    assert finished.match, "Only a finished match shows its norm."
    norm = finished.match.norm
    played = [Position(norm, *mats) for mats in pairwise(finished.mats)]
    called = CallReview(finished.dispute, played) if finished.dispute else None
    steps = list(_steps(finished))
    found = (_remark(step, finished, norm, played, called) for step in steps)
    remarks = {remark.event: remark for remark in found if remark}
    for seat, outcome in outcomes(finished).items():
        if outcome is Outcome.LOST and (loss := loss_of(seat, steps, finished, called)):
            remark = remarks.get(loss.step.event) or _unmarked(loss, norm)
            evidence = f"{loss.why}\n{remark.evidence}".strip()
            remarks[remark.event] = replace(remark, evidence=evidence, decisive=True)
    return [remarks[event] for event in sorted(remarks)]


def last_guess(state: State, seat: int) -> Guess | None:
    actions = (event.action for event in reversed(state.log))
    return next((each for each in actions if isinstance(each, Guess) and each.seat == seat), None)


def _steps(finished: State) -> Iterator[Step]:
    """The players' own actions."""
    assert finished.match
    state = play.start(
        finished.match,
        finished.players,
        refereed=finished.refereed,
        stall_seconds=finished.stall_seconds,
        opening_questions=finished.opening_questions,
        staked_challenges=finished.staked_challenges,
    )
    for number, event in enumerate(finished.log, 1):
        if event.action.seat in state.seats:
            yield Step(number, state, event.action)
        state = play.evolve(state, event)


def _remark(
    step: Step, finished: State, norm: Statement, played: list[Position], called: CallReview | None
) -> Remark | None:
    before, action = step.before, step.action
    blank = Remark(step.event, step.seat, Mark.UNKNOWN)
    match action:
        case Play():
            return of_play(blank, before, played, called)
        case Challenge() if called:
            return called.of_call(replace(blank, act=Act.CHALLENGE), before)
        case ForceOut() if called:
            return called.of_call(replace(blank, act=Act.FORCE_OUT), before)
        case Join() if called:
            return called.of_join(replace(blank, act=Act.ANSWER), action)
        case Solve() | Pass() if called and before.step is MatchStep.SOLVING:
            return called.of_writing(replace(blank, act=Act.SOLUTION), action)
        case Guess() if finished.log[step.event - 1].reply is Ultimate.CONGRATULATIONS:
            evidence = "This is the norm."
            if not before.round and not before.solitaire:
                evidence += f" After it, nobody else could guess for the {FOUND_NORM} points."
            return replace(blank, mark=Mark.RIGHT, act=Act.GUESS, evidence=evidence)
        case Guess() | Pass() if _in_finding_round(before, finished):
            return _missed_norm(step, norm, "Another player found the norm in this round.")
        case Guess():
            evidence = _contrast(action, norm)
            return replace(blank, mark=None, act=Act.GUESS, kind=GUESS, evidence=evidence)
        case Leave() | Remove() if not before.solitaire:
            evidence = "A player who resigns, runs out of time or is removed scores 0, and loses."
            return replace(blank, mark=Mark.WRONG, act=Act.DEPARTURE, evidence=evidence)
    return None


def _in_finding_round(before: State, finished: State) -> bool:
    last = before.step is MatchStep.GUESSING and before.round == finished.round
    return last and bool(finished.finders)


def _unmarked(loss: Loss, norm: Statement) -> Remark:
    """A question, a pass or a late period is marked only if the match was lost there."""
    step = loss.step
    if isinstance(step.action, Late):
        return Remark(step.event, step.seat, Mark.WRONG, act=Act.DEPARTURE)
    return _missed_norm(step, norm, "")


def _missed_norm(step: Step, norm: Statement, said: str) -> Remark:
    if isinstance(step.action, Guess):
        contrast = _contrast(step.action, norm)
    else:
        said = f"{said} No guess was made here, though a wrong one costs no points.".strip()
        earlier = last_guess(step.before, step.seat)
        contrast = _contrast(earlier, norm, "the last guess") if earlier else ""
    better = unseated(Guess(step.seat, to_notation(norm)))
    evidence = f"{said}\n{contrast}".strip()
    return Remark(step.event, step.seat, Mark.WRONG, MISSED_NORM, evidence, better, act=Act.GUESS)


def _contrast(guess: Guess, norm: Statement, name: str = "the guess") -> str:
    with suppress(OverBudget):
        if shown := difference(guess.candidate, norm):
            return shown.sentence(name, "the norm")
    return ""
