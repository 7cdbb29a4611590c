"""What the coach says before a flub. Each warning rests on a proof, or on a finished search."""

from games.engine.budget import Budget
from games.engine.computer import Mark
from validity.engine.actions import Added, Move
from validity.engine.basis import judge
from validity.engine.state import State
from validity.search.bases import Found, NoBasis
from validity.search.calls import EXPLAINING_SECONDS
from validity.search.hindsight import Hindsight
from validity.search.marks import Fact
from validity.search.review import EFFORTS

SECONDS = 4.0
SIDE_SEARCH = 0.4
"""For one search about the mat before the move. The move itself gets the review's longest."""


def flub_warning(state: State, move: Move, /) -> str:
    seen = Hindsight(state, Budget(SECONDS), SIDE_SEARCH)
    before, after = state.mat, state.mat.place(move.placement)
    # Whoever moves on answers for a flub that they let stand, even if their move undoes it.
    if state.moves and seen.has(before, Added.NONE):
        return (
            "The last move completed a proof, and by moving on you would answer for it.\n"
            "Challenge that move instead."
        )
    found = seen.mark(after, EFFORTS[-1])
    if found.mark is not Mark.FLUB:
        return ""
    if found.kind == Fact.IMPOSSIBLE and isinstance(seen.settle(before, Added.ANY), NoBasis):
        if state.moves:
            return "No proof was possible even before your move.\nChallenge the last move instead."
        return "No proof can be made from these squares.\nClaim that instead of moving."
    evidence = seen.explain(found, after, before, EXPLAINING_SECONDS).evidence
    if found.kind == Fact.IMPOSSIBLE:
        lines = ["After your move no proof is possible, so a challenge would beat you.", evidence]
    else:
        sequent = judge(evidence, after, Added.NONE, state.system, book=state.book).sequent
        proof = f"a proof of {sequent}" if sequent else "a proof"
        lines = [f"Your move completes {proof}, so a challenge would beat you."]
    if seen.way_out(before).every_move_flubs and isinstance(seen.settle(before, Added.ONE), Found):
        lines.append("No move is safe now. Claim that you cannot move.")
    return "\n".join(lines)
