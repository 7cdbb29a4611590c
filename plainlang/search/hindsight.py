"""What was true after each play of a finished match, now that the norm is in view."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from games.engine.budget import Budget
from games.engine.refusals import OverBudget
from plainlang.engine.actions import Action, Challenge, ChallengeKind, ForceOut, Play
from plainlang.engine.lines import write_action
from plainlang.engine.mat import Mat, Move
from plainlang.engine.solutions import listed, possible, within_one
from plainlang.engine.state import State
from plainlang.logic.statements import Signed, Statement
from plainlang.search.impossible import why_impossible
from plainlang.search.moves import legal_moves, ok_moves

SECONDS_A_SEARCH = 2.0


@dataclass
class Position:
    """The mats on each side of one play. Each search is made once, and may raise OverBudget."""

    norm: Statement
    before: Mat
    after: Mat

    @cached_property
    def solution(self) -> frozenset[Signed] | None:
        return possible(self.norm, self.after)

    @cached_property
    def near(self) -> frozenset[Signed] | None:
        """A solution within one."""
        return self.solution and within_one(self.norm, self.after)

    @cached_property
    def ok_move(self) -> Move | None:
        """One that the mover had."""
        return next(ok_moves(self.norm, self.before, Budget(SECONDS_A_SEARCH)), None)

    @cached_property
    def fault(self) -> str:
        return why_impossible(self.norm, self.after, Budget(SECONDS_A_SEARCH))

    @cached_property
    def a_flub(self) -> bool:
        """Whether the search could show that it is one."""
        with suppress(OverBudget):
            return bool(self.near and self.ok_move)
        return False

    def described(self) -> str:
        if self.solution is None:
            with suppress(OverBudget):
                return f"No solution is possible: {self.fault}."
            return "No solution is possible."
        if self.near is None:
            return f"No solution is within one, and one is possible: {listed(self.solution)}."
        return f"A solution is within one: {listed(self.near)}."


def true_challenge(played: Sequence[Position], seat: int) -> Challenge | None:
    """A challenge that would hold after these plays."""
    if not played:
        return None
    if played[-1].solution is None:
        return Challenge(seat, ChallengeKind.P)
    if played[-1].a_flub:
        return Challenge(seat, ChallengeKind.A)
    flubs = (play for play, position in enumerate(played[:-1], 1) if position.a_flub)
    return next((Challenge(seat, ChallengeKind.CA, play) for play in flubs), None)


def sound_action(norm: Statement, played: Sequence[Position], state: State, seat: int) -> str:
    """What this seat could safely have done after these plays, as `Remark.better` has it.

    Empty if that was to wait for its turn, or if the search ran out of time.
    """
    with suppress(OverBudget):
        action: Action | None = true_challenge(played, seat)
        if action is None and state.turn == seat:
            action = _sound_turn(norm, state.mat, seat)
        if action:
            return unseated(action)
    return ""


def _sound_turn(norm: Statement, mat: Mat, seat: int) -> Play | ForceOut | None:
    if mat.goals and within_one(norm, mat):
        return ForceOut(seat)
    move = next(ok_moves(norm, mat, Budget(SECONDS_A_SEARCH)), None)
    # With no OK move, any play that keeps a solution possible is safe.
    move = move or next(
        (each for each in legal_moves(mat) if possible(norm, mat.after(each))), None
    )
    return Play(seat, move) if move else None


def unseated(action: Action) -> str:
    return write_action(action).partition(" ")[2]
