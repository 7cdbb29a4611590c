"""What a table game gives the daily puzzle. As in golf, the fewer strokes the better."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import Any

from games.models import Person, Room
from games.play.problem_kinds import AnsweredKind, Compute, Desk


class Stroke(StrEnum):
    """Results store these letters."""

    STEP = "s"
    MISS = "m"
    HINT = "h"
    FINISH = "f"


class DailyPuzzle(ABC):
    game: str
    """The slug of its table game."""
    title: str
    summary: str
    scoring: str
    """What counts as a stroke, in a sentence."""
    step: str
    miss: tuple[str, str]
    """What those two strokes are called. A miss has its plural too."""

    @abstractmethod
    def pool(self) -> Collection[str]:
        """The `Checked.subject` of each puzzle that it can set. It runs no search."""

    @abstractmethod
    def make(self, subject: str, compute: Compute) -> Any:
        """The content as JSON, or a `Refusal`. It is kept, so its par never changes."""

    @abstractmethod
    def par(self, content: Any, textbook: str) -> int: ...


class AnsweredDaily(DailyPuzzle):
    """It is done at a desk, like an assignment's problem, and its draft is one field."""

    kind: AnsweredKind
    field: str

    @abstractmethod
    def problem(self, content: Any, textbook: str) -> Any:
        """The content for `kind`."""

    @abstractmethod
    def task(self, problem: Any, desk: Desk) -> object:
        """What the game's `daily_task.html` gets as `task`."""

    @abstractmethod
    def opening(self, content: Any, textbook: str) -> str:
        """What is written for the solver."""

    @abstractmethod
    def model(self, content: Any, textbook: str) -> str:
        """An answer that makes par."""

    @abstractmethod
    def steps(self, answer: str, textbook: str) -> int:
        """How long a right answer is."""


class PlayedDaily(DailyPuzzle):
    """It is a game alone in a room, which is solved by winning."""

    @abstractmethod
    def begin(self, content: Any, player: Person) -> Room: ...

    @abstractmethod
    def strokes(self, room: Room) -> Sequence[Stroke]: ...

    @abstractmethod
    def was_known(self, room: Room) -> bool:
        """Whether its player could have learned the answer in an earlier game."""
