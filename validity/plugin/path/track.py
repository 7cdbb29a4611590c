"""Reads the files of `stages/`, in the order of their names.

A stage has `levels`. A level has `tasks` and `spares`, or else is a game, with a `brief` and the
`squares` to deal. Any other key of a stage or a level also serves the tasks within it. `entries`
says how values are written.
"""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from games.play.levels import Game, Level, Stage, Task, Track
from games.play.puzzles import TaskKind
from validity.logic.books import book_named
from validity.logic.rules import Rule
from validity.logic.textbook import Textbook
from validity.plugin.path.calls import which_call
from validity.plugin.path.entries import Entry, for_book, plain_prose
from validity.plugin.path.moves import Moving
from validity.plugin.path.questions import Asking, missing_citation, missing_line, whether_paid
from validity.plugin.path.spelling import Spelling
from validity.plugin.path.writing import Writing

KINDS: dict[str, TaskKind] = {
    "spell": Spelling(),
    "pay": Spelling(),
    "write": Writing(),
    "move": Moving(),
    "wrong": Asking(missing_line),
    "cite": Asking(missing_citation),
    "calls": Asking(which_call),
    "mat": Asking(whether_paid),
}
"""A task is of the kind of the first of these keys that it has."""


@cache
def _stages() -> list[dict[str, Any]]:
    paths = sorted(files(__package__).joinpath("stages").iterdir(), key=lambda path: path.name)
    return [tomllib.loads(path.read_text("utf-8")) for path in paths]


def _levels() -> list[dict[str, Any]]:
    return [level for stage in _stages() for level in stage["levels"]]


@cache
def _taught_by(slug: str) -> dict[Rule, str]:
    """A slip with a later rule must not bring that rule's tasks forward."""
    taught: dict[Rule, str] = {}
    for level in _levels():
        if level["slug"] == slug:
            return taught | ({Rule(level["rule"]): slug} if "rule" in level else {})
        if "rule" in level:
            taught.setdefault(Rule(level["rule"]), level["slug"])
    raise KeyError(slug)


def _task(keys: Mapping[str, Any], book: Textbook) -> Task:
    entry = Entry(keys, book, _taught_by(keys["slug"]))
    kind = next(kind for key, kind in KINDS.items() if key in keys)
    return Task(kind, entry, [keys["slug"]], [entry.prose(keys["nudge"]), entry.says])


def _level(keys: Mapping[str, Any], book: Textbook) -> Level:
    def worded(key: str) -> str:
        return plain_prose(keys.get(key, ""), book)

    def tasks(key: str) -> list[Task]:
        return [
            _task({**keys, **for_book(each, book), "place": f"{keys['slug']}-{key}-{number}"}, book)
            for number, each in enumerate(keys.get(key, ()), 1)
        ]

    game = None
    if "brief" in keys:
        brief, hints = (
            [plain_prose(each, book) for each in keys[key]] for key in ("brief", "hints")
        )
        # A few squares, all of them taught: on a full deal even the coach is often unsure.
        deal = {"deal": "picked", "squares": keys["squares"], "no_padding": True}
        game = Game(brief, hints, {"game": keys["game"], **deal})
    return Level(
        keys["slug"],
        worded("title"),
        worded("goal"),
        tasks("tasks"),
        f"{worded('says')} {worded('also')}".strip(),
        worded("sign").strip("“”").replace("\xa0", ""),
        tasks("spares"),
        game,
        keys.get("more", ""),
    )


class ValidityTrack(Track):
    slug = "validity"
    title = "VALIDITY"
    summary = "From your first three squares to beating the computer."
    follows_textbook = True

    def stages(self, textbook: str) -> Sequence[Stage]:
        book = book_named(textbook)
        return [
            Stage(
                stage["title"],
                [_level({**stage, **for_book(level, book)}, book) for level in stage["levels"]],
            )
            for stage in _stages()
        ]

    def ideas(self, textbook: str) -> Mapping[str, str]:
        book = book_named(textbook)
        levels = (for_book(level, book) for level in _levels() if "idea" in level)
        return {level["slug"]: plain_prose(level["idea"], book) for level in levels}
