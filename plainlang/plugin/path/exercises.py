"""What the track's tasks have in common: a sign to reason about, and a way to show why."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from django.http import HttpRequest, QueryDict

from games.play.problem_kinds import Desk
from games.play.puzzles import Judgement, TaskKind
from plainlang.logic.statements import Sentences, Signed, Statement


@dataclass(frozen=True)
class Sign:
    """A rule in prose, and its structure."""

    words: str
    sentences: Sentences
    norm: Statement
    source: str = ""
    """The citation of a real provision."""

    @property
    def name(self) -> str:
        return "the law" if self.source else "the sign" if self.words else "the rule"

    def quoted(self, signed: Signed) -> str:
        return f"{'NOT ' * signed.negated}“{self.sentences[signed.letter]}”"


@dataclass(frozen=True)
class Told:
    """What is said of an answer, in the order in which it is shown."""

    sign: Sign
    case: Mapping[str, bool] | None = None
    lines: Sequence[str] = ()
    rules: Sequence[tuple[str, str]] = ()
    """Each is a caption, and a statement in words."""
    marks: Mapping[str, bool] | None = None
    """The facts to mark on those statements."""

    @property
    def facts(self) -> str:
        return " ".join(self.case or ())


@dataclass(frozen=True, kw_only=True)
class Exercise(ABC):
    template: ClassVar[str]
    button: ClassVar[str] = "Check"
    sign: Sign
    prompt: str
    why: str = ""
    """Said of any right answer."""

    @abstractmethod
    def judge(self, data: QueryDict) -> Judgement:
        """Its `answer` is the form's fields, as a query."""

    @abstractmethod
    def model(self) -> Mapping[str, Sequence[str]]:
        """The fields of a right answer."""

    @abstractmethod
    def hints(self) -> Sequence[str]: ...

    def start(self) -> Mapping[str, Sequence[str]]:
        """The fields of a form that nobody has touched."""
        return {}


def as_form(fields: Mapping[str, Sequence[str]]) -> QueryDict:
    form = QueryDict(mutable=True)
    for name, values in fields.items():
        form.setlist(name, list(values))
    return form


def as_answer(**fields: Sequence[str]) -> str:
    return as_form(fields).urlencode()


@dataclass(frozen=True)
class Screen:
    exercise: Exercise
    fields: Mapping[str, Sequence[str]]


class Exercises(TaskKind):
    folder = "plainlang/path"

    def task(
        self, content: Exercise, number: int, last_answer: str, desk: Desk | None = None
    ) -> Screen:
        return Screen(content, dict(QueryDict(last_answer).lists()) or content.start())

    def judge(self, content: Exercise, data: QueryDict, checks_steps: bool = True) -> Judgement:
        return content.judge(data)

    def hints(self, request: HttpRequest, content: Exercise) -> Sequence[str]:
        return content.hints()

    def solution(self, content: Exercise) -> Judgement:
        return content.judge(as_form(content.model()))


EXERCISES = Exercises()
