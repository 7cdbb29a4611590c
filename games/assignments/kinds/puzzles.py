"""Puzzles of one kind and level, drawn afresh for each student."""

from collections.abc import Mapping, Sequence
from secrets import choice
from typing import Any

from django.http import HttpRequest, QueryDict

from games import registry
from games.engine.wording import counted
from games.play.problem_kinds import (
    STEPS_CHECKED,
    AnsweredKind,
    Checked,
    Desk,
    Marking,
    Option,
    Setting,
    Verdict,
    Written,
)
from games.play.problem_text import chosen, number
from games.play.puzzles import LEVELS, Drill, Judgement

COUNTS = range(1, 21)


def _drill(content: Any) -> Drill:
    return registry.drills[content["drill"]].in_textbook(content.get("textbook", ""))


def _judged(content: Any, answer: QueryDict) -> Judgement:
    return _drill(content).judge(content["puzzle"], answer, bool(answer.get(STEPS_CHECKED)))


class Puzzles(AnsweredKind):
    """A drawn part is the problem's content, with the `puzzle`, its `number` and its `subject`."""

    slug = "puzzles"
    heading = "Puzzles"
    summary = "Solves some puzzles of one kind and level, drawn afresh for each student."
    options = (
        Option("Level", "From 1, the easiest, to 5. Left empty, it is 1.", [*map(str, LEVELS)]),
        Option("Count", f"How many puzzles, up to {COUNTS[-1]}. Left empty, it is 1."),
    )
    draft_fields = ("proof",)
    is_drawn = True

    @property
    def text(self) -> Option:  # type: ignore[override]
        titles = [drill.title for drill in registry.drills.values()]
        return Option("Kind of puzzle", f"One of these: {', '.join(titles)}.", titles)

    def check(self, written: Written, setting: Setting) -> Checked:
        drills = registry.drills.values()
        drill = chosen(written.text, {name: d for d in drills for name in (d.title, d.slug)})
        level = number(written, "Level", LEVELS, default=1)
        count = number(written, "Count", COUNTS, default=1)
        content = {"drill": drill.slug, "level": level}
        # Problems that name no book have the first, and must keep the same content.
        if drill.textbook and setting.textbook != next(iter(registry.textbooks)):
            content["textbook"] = setting.textbook
        return Checked(
            content=content,
            statement=f"{drill.title}: {counted(count, 'puzzle')} at level {level}",
            parts=count,
        )

    def folder(self, content: Any) -> str:
        return _drill(content).folder

    def draw(self, content: Any, request: HttpRequest, others: Sequence[Any] = ()) -> Any:
        drill = _drill(content)
        numbers = [n for n in drill.numbers if drill.level(n) == content["level"]]
        had = {other["number"] for other in others}
        drawn = choice([n for n in numbers if n not in had] or numbers)
        puzzle = drill.make_unlike(request, drawn, [other["puzzle"] for other in others])
        puzzle = drill.with_answer(request, puzzle)
        return {**content, "number": drawn, "puzzle": puzzle, "subject": drill.subject(puzzle)}

    def task(self, content: Any, desk: Desk) -> object:
        return _drill(content).task(content["puzzle"], content["number"], "", desk)

    def review(self, content: Any, desk: Desk) -> Mapping[str, object]:
        return _drill(content).review(content["puzzle"], desk)

    def judge(self, content: Any, answer: QueryDict) -> Marking:
        judged = _judged(content, answer)
        if judged.right:
            return Marking(Verdict.RIGHT, "This solves the puzzle.", judged.answer)
        return Marking(Verdict.WRONG, f"{judged.mistake}.", judged.answer, [judged.mistake])

    def show(self, content: Any, answer: QueryDict, detail: Any) -> object:
        return _judged(content, answer).shown

    def solution(self, content: Any) -> object:
        return _drill(content).solution(content["puzzle"]).shown
