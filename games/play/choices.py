"""A task that is answered by tapping one of a few things."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from django.http import QueryDict
from django.template.loader import render_to_string

from games.engine.refusals import Malformed
from games.play.levels import Task
from games.play.problem_kinds import Desk
from games.play.puzzles import Judgement, TaskKind


@dataclass(frozen=True)
class Picture:
    """A Django template, which is drawn only when it is shown. It may use `{% piece %}`."""

    template: str
    context: Mapping[str, Any] = field(default_factory=dict)

    def __str__(self) -> str:
        return render_to_string(self.template, dict(self.context))


Shown = str | Picture
"""A string is escaped, unless it comes from `format_html`."""


@dataclass(frozen=True)
class Option:
    label: Shown
    """It goes inside a button, so it holds no control, and must make sense when read aloud."""
    why: Shown
    """Why it is right or wrong, in a sentence or two. The page says which of the two it is."""
    right: bool = False
    idea: str = ""
    """The idea at fault in getting it wrong, if that is not the task's chief one."""


@dataclass(frozen=True)
class Question:
    prompt: Shown
    options: Sequence[Option]
    """They are shown in this order, so vary the place of the right one. Any right one will do."""
    picture: Shown = ""
    """It stands between the prompt and the options."""
    layout: Literal["list", "tiles"] = "list"
    """One option to a line, or small ones side by side."""
    head: str = ""
    """A template for the page's head, with the style sheets that its pictures need."""


class Choice(TaskKind):
    """Its content is a `Question`, and an answer's `option` counts from 0."""

    folder = "games/practice/choice"
    shows_answer = False

    def task(
        self, content: Question, number: int, last_answer: str, desk: Desk | None = None
    ) -> Question:
        return content

    def judge(self, content: Question, data: QueryDict, checks_steps: bool = True) -> Judgement:
        tapped = data.getlist("option")
        if len(tapped) != 1 or tapped[0] not in map(str, range(len(content.options))):
            raise Malformed("Tap one of the answers.")
        return _judged(content, int(tapped[0]))

    def solution(self, content: Question) -> Judgement:
        return _judged(content, [option.right for option in content.options].index(True))


def _judged(question: Question, place: int) -> Judgement:
    option = question.options[place]
    return Judgement(option.right, str(place), [option.why], idea=option.idea)


CHOICE = Choice()


def ask(question: Question, ideas: Sequence[str] = (), hints: Sequence[str] = ()) -> Task:
    return Task(CHOICE, question, ideas, hints)
