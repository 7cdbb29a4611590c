"""What each app offers to the shared one. An app adds to these in its `ready`."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from games.engine.glossary import Term
from games.engine.questions import Task
from games.models import Hour, Person, Room
from games.play.demo_parts import Entrance, Stage, Understudy
from games.play.puzzles import Drill
from games.play.reporter import Reporter
from games.play.table_game import TableGame


@dataclass(frozen=True)
class Engagement:
    """A person's place in a game that is not played at a table."""

    title: str
    name: str
    url: str
    standing: str
    """Who they are in it."""
    waiting: tuple[str, ...]
    """What it asks of them, the most urgent first."""
    due: datetime | None


table_games: dict[str, TableGame[Any, Any, Any]] = {}

reporters: dict[str, Reporter] = {}
"""What each table game offers to a course's reports, by the game's slug."""

drills: dict[str, Drill] = {}
"""The kinds of puzzle on the practice page, by slug."""

understudies: dict[str, Understudy] = {}
"""Who plays each table game in `moothall demo`, by the game's slug."""

demo_games: list[Callable[[Stage], Entrance]] = []
"""Each plays a game for the demo's class, away from the tables, and gives a way into it."""

glossaries: dict[str, tuple[Term, ...]] = {}
"""Each game's terms of art, by its slug."""

referee_tasks: dict[str, Task] = {}

deadlines: list[Callable[[], None]] = []
"""Each fires whatever is due. Every process calls them every second, so they must lock."""

sweeps: list[Callable[[], None]] = []
"""Each deletes a few of an app's rows that nobody will come back for."""

endings: list[Callable[[Room], None]] = []
"""Each gets a room whose game has ended, after the commit and with no lock held."""

adoptions: list[Callable[[Person, Person], None]] = []
"""Each gives an account (the first argument) what its owner made as a guest before signing in."""

erasures: list[Callable[[Person], None]] = []
"""Each lets go of a person who is about to be erased, in the same transaction."""

personal_data: dict[str, Callable[[Person], Any]] = {}
"""What an app keeps about a person away from the tables, by its key in a student's export."""

cards: list[str] = []
"""The front page's template for each game that is not played at a table."""

engagements: list[Callable[[Person], list[Engagement]]] = []

course_tabs: dict[str, str] = {}
"""More pages for a course's instructors: a label, and a route that takes the course's id."""

sockets: dict[str, Any] = {}
"""An app's own websockets: each route, as `path` takes it, with its ASGI application."""


def plugin_of(played: Room | Hour) -> TableGame[Any, Any, Any]:
    return table_games[played.game]
