"""What the coach says before a flub.

It reads the norm, so a warning names only the kind of flub: never a solution, a safe play, or what
any sentence is to the norm. Finding those is the game.
"""

from itertools import pairwise

from games.engine.refusals import OverBudget
from plainlang.engine.actions import Play
from plainlang.engine.state import State
from plainlang.search.hindsight import Position, true_challenge


def flub_warning(state: State, play: Play, /) -> str:
    assert state.match
    mats = (*state.mats, state.mat.after(play.move))
    *earlier, position = (Position(state.match.norm, *pair) for pair in pairwise(mats))
    try:
        return _warning(position, earlier, play.seat)
    except OverBudget:
        return ""


def _warning(position: Position, earlier: list[Position], seat: int) -> str:
    if earlier and earlier[-1].solution is None:
        return "No solution was possible even before your play.\nChallenge the last play instead."
    if missed := true_challenge(earlier, seat):
        return (
            f"Play {missed.play or len(earlier)} left a solution within one sentence, and need not "
            "have. By playing on you would answer for it.\nChallenge instead."
        )
    if position.solution is None:
        if earlier:
            return "After your play no solution is possible, so it could be challenged."
        return "No solution can reach that goal, so it could be challenged."
    if position.a_flub:
        return (
            "Your play leaves a solution within one sentence, so it could be challenged.\n"
            "Another play would avoid that."
        )
    return ""
