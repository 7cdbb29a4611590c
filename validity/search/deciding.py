"""The action that lost a game: its loser's last at which they could have avoided losing.

A player who moves, challenges or claims always has a choice that does not lose: to challenge a
flub, to make a safe move, to claim a draw or to wait. So the question is only whether something
later could still have saved them. A proof that the search cannot find is taken not to exist.
"""

from dataclasses import replace

from validity.engine.actions import Added, Answer, ClaimKind, HandIn, Leave, Reply, Verdict
from validity.engine.endings import by_proofs
from validity.engine.state import Dispute, Duty, State
from validity.search.hindsight import Hindsight, Step


def deciding_events(hindsight: Hindsight) -> list[int]:
    """One for each loser."""
    ending = hindsight.finished.ending
    events = (_deciding(seat, hindsight) for seat in (ending.losers if ending else ()))
    return [event for event in events if event]


def _deciding(seat: int, hindsight: Hindsight) -> int | None:
    own = (step for step in reversed(hindsight.steps) if step.action.seat == seat)
    return next((step.event for step in own if _had_a_choice(step, hindsight)), None)


def _had_a_choice(step: Step, hindsight: Hindsight) -> bool:
    state = step.before
    match step.action:
        case Leave(seat):
            return not is_lost(state, seat, hindsight)
        case HandIn(seat):
            # Proofs are hidden until all are in, so those that came later count as they were.
            dispute = hindsight.finished.dispute
            assert dispute
            duties = (replace(d, handed_in=False) if d.seat == seat else d for d in dispute.duties)
            return not _loses(replace(dispute, duties=tuple(duties)), seat, hindsight)
        case Answer(reply=Reply.AGREE) if state.claim and state.claim.kind is ClaimKind.STUCK:
            beaten = not hindsight.has(state.mat, Added.ONE)
            return beaten or hindsight.way_out(state.mat).move is not None
    return True


def is_lost(state: State, seat: int, hindsight: Hindsight) -> bool:
    """Whether the seat loses, if every proof that is still to be written is the best there is.

    A flub has lost nothing until it is challenged.
    """
    if state.dispute:
        return _loses(state.dispute, seat, hindsight)
    stuck = state.claim is not None and state.claim.kind is ClaimKind.STUCK
    return stuck and seat not in state.unanswered and not hindsight.has(state.mat, Added.ONE)


def _loses(dispute: Dispute, seat: int, hindsight: Hindsight) -> bool:
    def at_best(duty: Duty) -> Duty:
        if duty.handed_in:
            return duty
        return replace(duty, verdict=Verdict(hindsight.has(duty.mat, duty.added), ""))

    return seat in by_proofs(replace(dispute, duties=tuple(map(at_best, dispute.duties)))).losers
