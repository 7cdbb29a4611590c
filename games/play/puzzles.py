"""What a game gives the practice pages: numbered puzzles of one kind, the easiest first."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, QueryDict

LEVELS = range(1, 6)


@dataclass(frozen=True)
class Judgement:
    right: bool
    answer: str
    """In the game's own notation."""
    shown: object
    """What `answer.html` gets as `shown`, to say why."""


class Drill(ABC):
    """Its templates are `head.html`, `task.html` and `answer.html`, in its `folder`."""

    slug: str
    title: str
    game: str
    summary: str
    folder: str
    count = 50

    @property
    def numbers(self) -> range:
        return range(1, self.count + 1)

    def level(self, number: int) -> int:
        return LEVELS[(number - 1) * len(LEVELS) // self.count]

    @property
    def app(self) -> str:
        return self.folder.partition("/")[0]

    @abstractmethod
    def make(self, request: HttpRequest, number: int) -> Any:
        """The puzzle's content as JSON, from a search in the pool, or a `Refusal`. It is asked
        again after a refusal or a repeat, so a search should take a fresh seed each time."""

    @abstractmethod
    def task(self, content: Any, number: int, last_answer: str) -> object:
        """What `task.html` gets as `task`."""

    @abstractmethod
    def judge(self, content: Any, data: QueryDict) -> Judgement:
        """Raises a `Refusal` for a form that is no answer at all."""

    @abstractmethod
    def solution(self, content: Any) -> Judgement:
        """A right answer, for someone who gives up."""
