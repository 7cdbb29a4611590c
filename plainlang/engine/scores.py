"""Each score, as the reasons that add up to it."""

from dataclasses import dataclass

from games.engine.table import Departure, Outcome
from plainlang.engine.actions import Challenge, ForceOut, Side
from plainlang.engine.state import Dispute, Ending, State

FOUND_NORM = 25
CORRECT = 10
CORRECT_JOINING_CHALLENGER = 8
INCORRECT = 6
FORCE_OUT_SOLVED = 8
FORCE_OUT_UNSOLVED = 6

_DEPARTURES = {
    Departure.RESIGN: "Resigned",
    Departure.TIMEOUT: "Ran out of time to move",
    Departure.REMOVED: "Was removed",
}


@dataclass(frozen=True)
class Reason:
    text: str
    points: int


@dataclass(frozen=True)
class Score:
    reasons: tuple[Reason, ...]

    @property
    def total(self) -> int:
        return sum(reason.points for reason in self.reasons)


def scores(state: State) -> dict[int, Score]:
    """Every seat's score. Empty until the match ends, and if it ends with no result."""
    if state.solitaire:
        asked = Reason("Questions asked, guesses included", len(state.exchanges))
        return {1: Score((asked,))} if state.ending is Ending.FOUND else {}
    if not state.finished or not (state.dispute or state.ending is Ending.DESERTED):
        return {}
    return {seat: Score(tuple(_reasons(state, seat))) for seat in state.seats}


def outcomes(state: State) -> dict[int, Outcome]:
    """Whoever left has lost, and ranks below all who stayed, whatever their totals."""
    totals = {seat: score.total for seat, score in scores(state).items() if seat not in state.gone}
    if not totals:
        return {}
    best, worst = max(totals.values()), min(totals.values())
    left = [seat for seat in state.seats if seat in state.gone]

    def outcome(total: int) -> Outcome:
        if total == best:
            return Outcome.WON if left or best > worst or state.solitaire else Outcome.DRAWN
        return Outcome.LOST if total == worst and not left else Outcome.MIDDLE

    stayed = {seat: outcome(total) for seat, total in totals.items()}
    return stayed | dict.fromkeys(left, Outcome.LOST)


def lost_stake(state: State, seat: int) -> bool:
    """Whether this seat's challenge was wrong, at a table where that costs the norm's points."""
    dispute = state.dispute
    if not (state.staked_challenges and dispute and isinstance(dispute.call, Challenge)):
        return False
    return seat == dispute.call.seat and _after_challenge(dispute, seat).points == INCORRECT


def _reasons(state: State, seat: int) -> list[Reason]:
    if seat in state.gone:
        return [Reason(_DEPARTURES[state.gone[seat]], 0)]
    reasons = []
    if dispute := state.dispute:
        after = _after_force_out if isinstance(dispute.call, ForceOut) else _after_challenge
        reasons.append(after(dispute, seat))
    if seat in state.finders and lost_stake(state, seat):
        reasons.append(Reason("Found the norm, but staked it on a wrong challenge", 0))
    elif seat in state.finders:
        reasons.append(Reason("Found the norm", FOUND_NORM))
    if lates := state.lates.get(seat):
        periods = "a stall period" if lates == 1 else f"{lates} stall periods"
        reasons.append(Reason(f"Let {periods} run out", -lates))
    if state.ending is Ending.DESERTED:
        reasons.append(Reason("Wins as the last player left", 0))
    return reasons


def _after_force_out(dispute: Dispute, seat: int) -> Reason:
    if seat in dispute.sustained:
        return Reason("Wrote a solution after the force-out", FORCE_OUT_SOLVED)
    if seat == dispute.call.seat:
        return Reason("Declared force-out, and had no solution", 0)
    return Reason("Had no solution after the force-out", FORCE_OUT_UNSOLVED)


def _after_challenge(dispute: Dispute, seat: int) -> Reason:
    side = dispute.sides.get(seat)
    if side is None:
        return Reason("Had joined neither side when the match ended", INCORRECT)
    points = CORRECT
    if seat == dispute.call.seat:
        role = "Challenged"
    elif seat == dispute.mover:
        role = "Was challenged"
    else:
        role = f"Joined the {side}"
        points = CORRECT if side is Side.MOVER else CORRECT_JOINING_CHALLENGER
    if seat in dispute.sustained:
        return Reason(f"{role}, and sustained the burden of proof", points)
    if seat in dispute.writers:
        return Reason(f"{role}, and did not sustain the burden of proof", INCORRECT)
    if dispute.sustained:
        return Reason(f"{role}, and the other side sustained its burden of proof", INCORRECT)
    if seat == dispute.call.seat and dispute.truth and not dispute.truth.sustained:
        return Reason(f"{role}, but a solution was possible, though nobody wrote it", INCORRECT)
    return Reason(f"{role}, and nobody on the other side sustained the burden of proof", points)
