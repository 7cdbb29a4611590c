"""Finds the action by which a player lost a match."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from games.engine.wording import counted
from plainlang.engine.actions import (
    Action,
    Ask,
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
from plainlang.engine.scores import FOUND_NORM, INCORRECT, lost_stake, scores
from plainlang.engine.state import MatchStep, State
from plainlang.search.review_calls import CallReview


class Step(NamedTuple):
    event: int
    before: State
    action: Action

    @property
    def seat(self) -> int:
        """Whose action it counts as."""
        return self.action.target if isinstance(self.action, Remove) else self.action.seat

    @property
    def could_guess(self) -> bool:
        """Whether it is a guess, or took the place of one."""
        used = isinstance(self.action, Guess | Pass | Ask | Play | Challenge | ForceOut)
        return used and self.before.may_guess(self.seat)


class Loss(NamedTuple):
    step: Step
    why: str


def loss_of(
    seat: int, steps: Sequence[Step], finished: State, called: CallReview | None
) -> Loss | None:
    """None if this loser never had the chance, as when the norm was found before their turn."""
    own = [step for step in steps if step.seat == seat]
    totals = {each: score.total for each, score in scores(finished).items()}
    ended = f"It ended with {counted(totals[seat], 'point')} against {max(totals.values())}."
    if left := _last(own, lambda step: isinstance(step.action, Leave | Remove)):
        earlier = _by_norm(own, "") if _already_beaten(left) else None
        return earlier or Loss(left, "The match was lost by leaving it.")
    paid = {finder for finder in finished.finders if not lost_stake(finished, finder)}
    if paid and seat not in paid and not lost_stake(finished, seat):
        found, others = totals[seat] + FOUND_NORM, [totals[each] for each in totals if each != seat]
        if finished.round and found <= min(others) and found < max(others):
            ended += f" Finding it too would have made {found}, which is still too few."
        return _by_norm(own, ended)
    if called and scores(finished)[seat].reasons[0].points <= INCORRECT:
        return _by_call(seat, own, finished, called, ended)
    late = _last(own, lambda step: isinstance(step.action, Late))
    return late and Loss(late, f"The points lost for stalling lost the match. {ended}")


def _last(steps: Sequence[Step], wanted: Callable[[Step], bool]) -> Step | None:
    return next(filter(wanted, reversed(steps)), None)


def _already_beaten(left: Step) -> bool:
    """Whether everyone else had the norm's points safe, so that to stay would not have helped."""
    state = left.before
    return not state.staked_challenges and set(state.active) - state.finders == {left.seat}


def _by_norm(own: Sequence[Step], ended: str) -> Loss | None:
    step = _last(own, lambda step: step.could_guess)
    if step is None:
        return None
    why = (
        f"The match was lost by not finding the norm, whose {FOUND_NORM} points outweigh any "
        f"challenge or force-out. {ended}"
    ).strip()
    if step.before.step is not MatchStep.GUESSING:
        why += " This turn was the last chance to guess before another player found it."
    return Loss(step, why)


def _by_call(
    seat: int, own: Sequence[Step], finished: State, called: CallReview, ended: str
) -> Loss | None:
    """A writer who could have proved their side lost by the writing. Anyone else lost by what put
    them on the wrong side."""
    dispute = called.dispute
    call = "challenge" if isinstance(dispute.call, Challenge) else "force-out"
    if seat in dispute.writers and called.provable is not False:
        step = _last(own, _is_writing)
        why = f"The match was lost by not writing a solution that holds after the {call}."
    elif seat == dispute.call.seat:
        step = _last(own, lambda step: isinstance(step.action, Challenge | ForceOut))
        why = f"The match was lost by this {call}."
    elif seat == dispute.mover:
        step = _last(own, lambda step: isinstance(step.action, Play))
        why = "The match was lost by this play, which was rightly challenged."
    else:
        step = _last(own, lambda step: isinstance(step.action, Join))
        why = "The match was lost by joining the wrong side."
    if lost_stake(finished, seat):
        why += f" At this table a failed challenge also forfeits the norm's {FOUND_NORM} points."
    return step and Loss(step, f"{why} {ended}")


def _is_writing(step: Step) -> bool:
    return step.before.step is MatchStep.SOLVING and isinstance(step.action, Solve | Pass)
