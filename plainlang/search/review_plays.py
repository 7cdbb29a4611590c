"""Reviews a play: would a challenge have beaten it, and who let it pass?"""

from collections.abc import Sequence
from dataclasses import replace

from games.engine.computer import Mark, Remark
from games.engine.refusals import OverBudget
from plainlang.engine.actions import Challenge, Side
from plainlang.engine.solutions import listed
from plainlang.engine.state import State
from plainlang.search.hindsight import Position, sound_action, true_challenge
from plainlang.search.review_calls import CallReview

P_FLUB = "P-flub"
A_FLUB = "A-flub"
CA_FLUB = "CA-flub"


def of_play(
    blank: Remark, before: State, played: Sequence[Position], called: CallReview | None
) -> Remark:
    """`played` has every play of the match, and `called` is what stopped the moving."""
    play = len(before.plays) + 1
    earlier, position = played[: play - 1], played[play - 1]
    try:
        kind, evidence = _judged(position, earlier, blank.seat)
    except OverBudget:
        return blank
    if not kind:
        return replace(blank, mark=Mark.SAFE, evidence=evidence)
    others = tuple(seat for seat in before.active if seat != blank.seat)
    return replace(
        blank,
        mark=Mark.FLUB,
        kind=kind,
        evidence=evidence,
        better=sound_action(position.norm, earlier, before, blank.seat),
        could_challenge=others,
        missed_by=_missed_by(called, play, len(played), kind, others),
    )


def _judged(position: Position, earlier: Sequence[Position], seat: int) -> tuple[str, str]:
    evidence = position.described()
    if position.solution is None:
        if not earlier:
            return P_FLUB, evidence
        if lost := earlier[-1].solution:
            return P_FLUB, f"{evidence} Before this play there was one: {listed(lost)}."
        return P_FLUB, f"{evidence} There was none before this play: it was time to challenge."
    if position.near and position.ok_move:
        return A_FLUB, evidence
    if missed := true_challenge(earlier, seat):
        flub = missed.play or len(earlier)
        return CA_FLUB, f"Move {flub} was an A-flub, so it was time to challenge."
    return "", f"{evidence} There was no OK move to avoid it." if position.near else evidence


def _missed_by(
    called: CallReview | None, play: int, plays: int, kind: str, others: tuple[int, ...]
) -> tuple[int, ...]:
    """A prompt challenge that is true leaves the others no chance, so they missed nothing."""
    last = play == plays
    if called is None:
        return () if last else others
    call = called.dispute.call
    if isinstance(call, Challenge):
        if last and called.true:
            return ()
        if call.play == play and (call.kind.burden is Side.MOVER) == (kind == P_FLUB):
            return tuple(seat for seat in others if seat != call.seat)
    return tuple(seat for seat in others if seat == call.seat) if last else others
