"""What a table game's searches offer: a player, a coach and a review. Each runs in a pool."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Protocol


class Strength(StrEnum):
    NOVICE = "novice"
    STUDENT = "student"
    EXPERT = "expert"


class Player(Protocol):
    def __call__(self, view: Any, seat: int, strength: Strength, seed: int, /) -> Any:
        """The seat's next action, from what that seat may see. It is asked after every event, so
        that it can challenge, and may answer None unless the table is waiting for it."""


class Act(StrEnum):
    """What sort of action a remark is about. Each value is also the word that the replay shows."""

    MOVE = "move"
    GUESS = "guess"
    CHALLENGE = "challenge"
    CLAIM = "claim"
    FORCE_OUT = "force-out"
    ANSWER = "answer"
    """Taking a side, or none, on another's call."""
    PROOF = "proof"
    SOLUTION = "solution"
    PASS = "pass"
    """Handing in nothing."""
    DEPARTURE = "departure"
    """Resigning, running out of time, or being removed."""


class Mark(StrEnum):
    """Only a move is safe or a flub, and a course's reports count those two marks as moves. Any
    other action is right or wrong.

    A call is right if what it says is true, whether or not it was then proved. So a true call that
    was not proved is a right call and then a wrong proof.
    """

    SAFE = "safe"
    FLUB = "flub"
    UNKNOWN = "unknown"
    """The search could not tell, about an action of any sort."""
    RIGHT = "right"
    WRONG = "wrong"


@dataclass(frozen=True)
class Remark:
    """What a review found at one event, which has no other remark. Its texts are in the game's
    own notation. The replay gives it a heading, and the game's `remark.html` gives the reason."""

    event: int
    """Counted from 1, as the room's events are."""
    seat: int
    mark: Mark | None
    """None for a mistake that is no move and settles nothing, such as a wrong guess."""
    kind: str = ""
    """The game's own word for the flub or mistake."""
    evidence: str = ""
    """The proof, solution or case that shows it."""
    better: str = ""
    """A better action, as the record would give it after the seat. Empty if none was found."""
    could_challenge: tuple[int, ...] = ()
    missed_by: tuple[int, ...] = ()
    """Those who let the flub pass."""
    act: Act = Act.MOVE
    decisive: bool = False
    """Its maker lost, and this was their last action at which they could have avoided that. A
    seat has at most one. The replay opens at the reader's own, or else at the last."""

    @property
    def is_move(self) -> bool:
        return self.act is Act.MOVE and self.mark is not None


class Coach(Protocol):
    def __call__(self, state: Any, move: Any, /) -> str:
        """Why this legal move is a flub, said to its maker. Any further lines are detail. Empty
        if it is safe, and also if the search cannot tell."""


class Reviewer(Protocol):
    def __call__(self, finished: Any, /) -> list[Remark]: ...
