"""What a table game gives the path: a track of short levels, with one new idea in each."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from games.play.puzzles import TaskKind


@dataclass(frozen=True)
class Task:
    """One screen of a level. `choices.ask` makes one that is answered with a tap.

    For a puzzle or a proof, give a drill that is already `in_textbook`, and fixed content.
    """

    kind: TaskKind
    content: Any
    ideas: Sequence[str] = ()
    """The keys of those that it exercises, the chief one first. A wrong answer is put down to its
    `Judgement.idea`, or else to the chief one."""
    hints: Sequence[str] = ()
    """From a nudge to nearly the answer. They come before any that its kind gives."""


@dataclass(frozen=True)
class Game:
    """A coached game against the computer. Winning it passes the level."""

    brief: Sequence[str]
    """Two or three short lines on how to win."""
    hints: Sequence[str] = ()
    options: Mapping[str, object] = field(default_factory=dict)
    """The room's, in place of the game's `easy_options`."""


@dataclass(frozen=True)
class Level:
    """Its tasks, in order, or else a game."""

    slug: str
    """Progress, links and assignments store it, so it never changes. It is the same in every
    textbook, and no other level of the track has it. "next" is taken."""
    title: str
    """Up to about 22 characters, for the map."""
    goal: str
    """One short line above the first task: what you will do, and not a definition."""
    tasks: Sequence[Task] = ()
    learned: str = ""
    """One or two sentences for the level's end. This is the place to name a term of art."""
    sign: str = ""
    """Up to three characters for its stone on the map, such as "→" or "AND"."""
    spares: Sequence[Task] = ()
    """Never part of the level. They are the first choice when one of their ideas is brought back,
    which needs a task other than the one that was missed."""
    game: Game | None = None
    more: str = ""
    """The slug of a drill that gives more practice at it."""


@dataclass(frozen=True)
class Stage:
    title: str
    levels: Sequence[Level]


class Track(ABC):
    """Add it to `registry.tracks`. Each method is asked once for each textbook, and the answer is
    kept, so neither may use the database, or take over a moment."""

    slug: str
    """The table game's."""
    title: str
    summary: str
    """Where it leads, in one line with no term of art."""
    follows_textbook = False

    @abstractmethod
    def stages(self, textbook: str) -> Sequence[Stage]: ...

    @abstractmethod
    def ideas(self, textbook: str) -> Mapping[str, str]:
        """A short name for each idea, by a key that is stored and is the same in every book."""


@dataclass(frozen=True)
class Place:
    """Where someone is on one track."""

    track: Track
    done: int
    levels: int
    started: bool
    title: str
    """Of the level that comes next. It is empty once all are done."""
    url: str
    """It leads straight to a task, or to the map once all are done."""
