"""What a room needs from the rules of a table game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Protocol, TypeVar

DEALER = 0
"""The seat of the server's own actions. Players' seats count from 1."""
REFEREE = 99
"""The seat of someone who does not play, sees the secrets, and rules before the computer does."""

StateT = TypeVar("StateT")
ActionT_contra = TypeVar("ActionT_contra", contravariant=True)
EventT = TypeVar("EventT")


class Phase(StrEnum):
    """What a table is waiting for, which decides the clock that runs."""

    LOBBY = "lobby"
    DEALING = "dealing"
    MOVING = "moving"
    ANSWERING = "answering"
    WRITING = "writing"
    FINISHED = "finished"


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"
    MIDDLE = "middle"
    DRAWN = "drawn"


class Departure(StrEnum):
    RESIGN = "resign"
    TIMEOUT = "timeout"
    REMOVED = "removed"


@dataclass(frozen=True)
class Standing:
    """The public facts about a state that are the same in kind for every game."""

    phase: Phase
    waiting: frozenset[int] = frozenset()
    stage: int = 0
    """Changes whenever a new wait begins, and so restarts the clock. It stays the same while
    simultaneous answers or proofs come in."""
    outcomes: Mapping[int, Outcome] = field(default_factory=dict)
    """Every seat's outcome once the game is finished; empty if it ended without a result."""
    scores: Mapping[int, int] = field(default_factory=dict)
    hollow: bool = False


class Engine(Protocol[StateT, ActionT_contra, EventT]):
    """A game's rules as pure functions. A module with these functions is an engine."""

    def decide(self, state: StateT, action: ActionT_contra, /) -> EventT:
        """Judge an action, or raise a `Refusal`."""

    def evolve(self, state: StateT, event: EventT, /) -> StateT:
        """Apply an event. This never calls the referee, so old games keep their verdicts."""

    def standing(self, state: StateT, /) -> Standing: ...

    def view_for(self, state: StateT, seat: int | None, /) -> StateT:
        """The state without what this seat, or a spectator (`None`), may not see."""
