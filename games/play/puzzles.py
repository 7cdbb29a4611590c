"""What a game gives someone who is alone: kinds of task, and numbered puzzles of each kind."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, QueryDict

from games.play.problem_kinds import Desk

LEVELS = range(1, 6)
DRAWS = 3
"""How often a puzzle is made afresh if it only repeats another."""


@dataclass(frozen=True)
class Judgement:
    right: bool
    answer: str
    """In the game's own notation."""
    shown: object
    """What `answer.html` gets as `shown`, to say why."""
    mistake: str = ""
    """For a wrong answer: a few words, which are the same for everyone who makes it."""
    idea: str = ""
    """For a wrong answer on the path: the key of the idea at fault, if it can tell."""


class TaskKind(ABC):
    """Its templates are `head.html`, `task.html` and `answer.html`, in its `folder`.

    `task.html` gets `task`, and has a form that posts the answer by htmx to `act`. The page adds
    the Hint button. In a level `on_path` is true, and there the task offers no help of its own,
    since the path must know who had any.
    """

    folder: str
    textbook = ""
    """The slug of the book in which it is shown and answered, if it follows one."""
    shows_answer = True
    """Whether someone who is stuck may ask for the `solution`."""

    @abstractmethod
    def task(self, content: Any, number: int, last_answer: str, desk: Desk | None = None) -> object:
        """What `task.html` gets as `task`. In an assignment there is a desk, where drafts are
        saved, and the task offers no help. In a level, `number` only tells tasks apart."""

    def review(self, content: Any, desk: Desk) -> Mapping[str, object]:
        """As `AnsweredKind.review`."""
        return {}

    @abstractmethod
    def judge(self, content: Any, data: QueryDict, checks_steps: bool = True) -> Judgement:
        """Raises a `Refusal` for a form that is no answer at all. Unless its steps were checked,
        nothing is filled in for its writer."""

    def hints(self, request: HttpRequest, content: Any) -> Sequence[str]:
        """From a nudge to nearly the answer. The page shows one more at each tap, and asks afresh
        each time, with the fields of the unfinished answer in `request.POST`. It may search in the
        pool, or raise a `Refusal`. A string is escaped unless it is marked safe. A kind that
        leaves this as it is gets no Hint button on the practice pages."""
        return ()

    @property
    def gives_hints(self) -> bool:
        return type(self).hints is not TaskKind.hints

    def with_answer(self, request: HttpRequest, content: Any) -> Any:
        """The content with an answer in this book, where that takes another search."""
        return content

    @abstractmethod
    def solution(self, content: Any) -> Judgement:
        """A right answer, for someone who gives up. The content comes from `with_answer`."""

    def subject(self, content: Any) -> str:
        """As `Checked.subject`, if an assignment could ask the same thing."""
        return ""


class Drill(TaskKind):
    """A kind that the practice pages offer by number, the easiest first."""

    slug: str
    title: str
    game: str
    summary: str
    count = 50
    rules = ""
    """Which of `rule_sets` is in force."""

    @property
    def rule_sets(self) -> Mapping[str, str]:
        """The labels of the sets of rules among which a solver may choose, by key."""
        return {}

    def in_textbook(self, textbook: str, rules: str = "") -> "Drill":
        """The same puzzles, for a reader of this book. Content is the same in every book."""
        return self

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

    def make_unlike(self, request: HttpRequest, number: int, others: Sequence[Any]) -> Any:
        for _ in range(DRAWS):
            if (content := self.make(request, number)) not in others:
                break
        return content
