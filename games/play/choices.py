"""A task that is answered by tapping one of a few things, or by ticking several."""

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
    """They are shown in this order, so vary the place of the right one."""
    picture: Shown = ""
    """It stands between the prompt and the options."""
    layout: Literal["list", "tiles"] = "list"
    """One option to a line, or small ones side by side."""
    several: bool = False
    """Every right option must be ticked, and no other. Otherwise any right one will do."""
    why: Shown = ""
    """Said of a right answer, in place of its options' own reasons."""
    head: str = ""
    """A template for the page's head, with the style sheets that its pictures need."""


class Choice(TaskKind):
    """Its content is a `Question`, and an answer's `option` fields count from 0."""

    folder = "games/practice/choice"
    shows_answer = False

    def task(
        self, content: Question, number: int, last_answer: str, desk: Desk | None = None
    ) -> Question:
        return content

    def judge(self, content: Question, data: QueryDict, checks_steps: bool = True) -> Judgement:
        places = {str(place): place for place in range(len(content.options))}
        tapped = set(data.getlist("option"))
        if not tapped or tapped - set(places) or (len(tapped) > 1 and not content.several):
            raise Malformed("Tick at least one." if content.several else "Tap one of the answers.")
        return _judged(content, {places[each] for each in tapped})

    def solution(self, content: Question) -> Judgement:
        right = [place for place, option in enumerate(content.options) if option.right]
        return _judged(content, set(right if content.several else right[:1]))


def _judged(question: Question, places: set[int]) -> Judgement:
    answer = " ".join(map(str, sorted(places)))
    chosen = [question.options[place] for place in sorted(places)]
    faults = [option for option in chosen if not option.right]
    if question.several:
        faults += [o for place, o in enumerate(question.options) if o.right and place not in places]
    if faults:
        missing = "" if faults[0] in chosen else "You have left one out."
        return Judgement(False, answer, [missing, faults[0].why], idea=faults[0].idea)
    return Judgement(True, answer, [question.why] if question.why else [o.why for o in chosen])


CHOICE = Choice()


def ask(question: Question, ideas: Sequence[str] = (), hints: Sequence[str] = ()) -> Task:
    return Task(CHOICE, question, ideas, hints)
