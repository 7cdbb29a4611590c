"""What a player may choose, each with who must then write what."""

from dataclasses import dataclass

from plainlang.display.wording import CHALLENGES, Names
from plainlang.engine.actions import Challenge, ChallengeKind, Side
from plainlang.engine.mat import Mat, Section
from plainlang.engine.state import Dispute, State
from plainlang.forms.board import NEGATED_GOAL
from plainlang.logic.statements import Sentences

POSSIBLE = "a solution, using any number of unplayed sentences"
WITHIN_ONE = "a solution that uses at most one unplayed sentence"
OK_MOVE = "a play that leaves a solution possible, but only with two or more unplayed sentences"


@dataclass(frozen=True)
class Choice:
    value: str
    words: str
    stakes: str


@dataclass(frozen=True)
class PlayOptions:
    letters: tuple[str, ...]
    places: tuple[Choice, ...]
    bonus: list[tuple[str, str]]


# The page puts the picked letter in place of the underscore.
_GOALS = (
    Choice(Section.GOAL, "Goal", "Make _ a goal."),
    Choice(NEGATED_GOAL, "Goal, negated", "Make NOT _ a goal."),
)
_SECTIONS = (
    Choice(Section.REQUIRED, "Require", "A solution must use _."),
    Choice(Section.PERMITTED, "Permit", "A solution may use _."),
    Choice(Section.FORBIDDEN, "Forbid", "No solution may use _."),
)


def play_options(mat: Mat, sentences: Sentences) -> PlayOptions:
    bonus = [(letter, sentences[letter]) for letter in mat.unmoved] if mat.allows_bonus else []
    return PlayOptions(mat.unmoved, _GOALS + _SECTIONS if mat.goals else _GOALS, bonus)


def challenges(state: State, seat: int | None, names: Names) -> list[Choice]:
    def stakes(kind: ChallengeKind) -> str:
        mover = names[state.plays[-1].seat]
        passed = f"{mover} let it pass. For the mat as it was then, " if kind.names_a_play else ""
        if kind.burden is Side.MOVER:
            when = "only if there is none" if state.staked_challenges else "if none holds"
            return f"{passed}{mover} must write {POSSIBLE}. You are right {when}."
        you = "you" if passed else "You"
        return f"{passed}{you} must write {WITHIN_ONE}, and an OK move to make instead: {OK_MOVE}."

    return [Choice(kind, CHALLENGES[kind], stakes(kind)) for kind in state.challenges(seat)]


def task(dispute: Dispute) -> str:
    """What those with the burden must write."""
    if not dispute.within_one:
        return POSSIBLE
    return f"{WITHIN_ONE}, and an OK move" if dispute.ok_mat else WITHIN_ONE


def sides(dispute: Dispute, names: Names) -> list[Choice]:
    call = dispute.call
    assert isinstance(call, Challenge)

    def choice(side: Side, leader: int, points: int) -> Choice:
        duty = "You write nothing, and are right if nothing that the other side writes holds"
        if side is call.kind.burden:
            duty = f"You must write, on your own, {task(dispute)}"
        stakes = f"{duty}. {points} points if you are right, 6 if not."
        return Choice(f"join {side}", f"Join the {side}, {names[leader]}", stakes)

    return [choice(Side.MOVER, dispute.mover, 10), choice(Side.CHALLENGER, call.seat, 8)]
