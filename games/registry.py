"""What each app offers to the shared one. An app adds to these in its `ready`.

Jobs are added to `games.background.jobs.kinds`, and a board's functions to `games.live.jinja`.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from importlib.resources.abc import Traversable
from typing import Any

from django.db.models import Model
from django.http import HttpRequest

from games.engine.glossary import Term
from games.engine.questions import Task
from games.models import Course, Hour, Person, Room, Seat, Student, ladder_table
from games.play.course_parts import CourseTab, GradePart, LinkTarget, NewTerm, WayIn
from games.play.daily_puzzles import DailyPuzzle
from games.play.demo_parts import Entrance, Stage, Understudy
from games.play.levels import Place, Track
from games.play.next_steps import NextStep
from games.play.problem_kinds import ProblemKind
from games.play.puzzles import Drill
from games.play.reminders import Reminder
from games.play.reporter import Reporter
from games.play.set_work import SetWork
from games.play.table_game import TableGame
from games.play.textbooks import titles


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


# Games

table_games: dict[str, TableGame[Any, Any, Any]] = {}

glossaries: dict[str, tuple[Term, ...]] = {}
"""Each game's terms of art, by its slug."""

textbooks: dict[str, str] = titles
"""The title of each book whose proofs can be set, by slug. The first is the default."""

referee_tasks: dict[str, Task] = {}
"""What `moothall referee` can be asked, by name."""

sockets: dict[str, Any] = {}
"""An app's own websockets: each route, as `path` takes it, with its ASGI application."""

# Rooms

endings: list[Callable[[Room], None]] = []
"""Each gets a room whose game has ended, after the commit and with no lock held."""

set_work: list[Callable[[Room], SetWork | None]] = []
"""Each says which assignment a room belongs to, if any. Ask `set_work_of`, and never at a move."""

room_captions: list[Callable[[Room], str]] = []
"""Each may give a line for the head of a room that it began. They are never asked at a move."""

next_steps: list[Callable[[Room, Seat], NextStep | None]] = []
"""Each says where a player goes from a finished room, if it began that room. They are asked as the
ending is drawn, which is before `endings` hear of it, so read the seat's outcome."""

# Playing alone

drills: dict[str, Drill] = {}
"""The kinds of puzzle on the practice page, by slug."""

tracks: dict[str, Track] = {}
"""Each table game's levels on the path, by the game's slug."""

path_places: list[Callable[[HttpRequest], Mapping[str, Place]]] = []
"""Each says where a visitor is on some tracks. Ask `places_on_path`."""

daily_puzzles: dict[str, DailyPuzzle] = {}
"""Each table game's, by its slug."""

aid_bans: list[Callable[[int, str], str]] = []
"""Each says why a person, by id, may now have no help at all, or none on a subject, if so."""

set_subjects: list[Callable[[Collection[str]], Iterable[tuple[str, bool]]]] = []
"""Each takes some of `Checked.subject`, and gives those that a class has been set, or is going to
be, with whether that class can know so yet."""

# The front page, and My games

cards: list[str] = []
"""The front page's template for each game that is not played at a table."""

first_moves: list[str] = []
"""Templates, each of a move that a newcomer can make on the front page. The first is shown."""

reminders: list[Callable[[Person], Iterable[Reminder]]] = []
"""Each gives what waits for a person away from the tables. What does not wait costs no query."""

engagements: list[Callable[[Person], Iterable[Engagement]]] = []
"""Each gives all a person's games, for My games."""

# A course's work and grades

problem_kinds: dict[str, ProblemKind] = {}
"""What an assignment can ask, by slug."""

ready_terms: dict[str, Callable[[str], Sequence[Traversable]]] = {}
"""By a term's title, its assignment files in order, for the readers of a textbook."""

grade_parts: dict[str, GradePart] = {}
"""What a course's grade can count beside the ladder, by slug."""

made_up_games: list[Callable[[int], Mapping[tuple[int, int], int]]] = []
"""Each takes a course's id, and gives by student and hour the games that stand for its minimum."""

reporters: dict[str, Reporter] = {}
"""What each table game offers to a course's reports, by the game's slug."""

course_copiers: list[Callable[[NewTerm], None]] = []
"""Each copies an app's part of a course, in the same transaction."""

# A course's pages

course_tabs: list[CourseTab] = []

student_panels: list[Callable[[Student], str]] = []
"""Each draws a part of a student's home, between class hours."""

gradebook_panels: list[Callable[[Any], str]] = []
"""Each takes a course's `Gradebook`, and draws a part of the head of its page for instructors."""

ways_in: list[Callable[[Course], WayIn | None]] = []
"""Each says how a course's students come in, if that is not by slips."""

link_targets: list[Callable[[Course], Iterable[LinkTarget]]] = []
"""Each gives what a link from outside can name in a course."""

# A person's data

adoptions: list[Callable[[Person, Person], None]] = []
"""Each gives an account (the first argument) what its owner made as a guest before signing in."""

personal_data: dict[str, Callable[[Person], Any]] = {}
"""What an app keeps about a person away from the tables, by its key in a student's export."""

erasures: list[Callable[[Person], None]] = []
"""Each lets go of a person who is about to be erased, in the same transaction."""

course_texts: list[Callable[[Course], Iterable[tuple[Model, str]]]] = []
"""Each gives the rows and columns in which a course's staff may have named any of its students."""

# Upkeep

deadlines: list[Callable[[], None]] = []
"""Each fires whatever is due. Every process calls them every second, so they must lock."""

sweeps: list[Callable[[], None]] = []
"""Each deletes a few of an app's rows that nobody will come back for."""

restorations: list[Callable[[], None]] = []
"""Each adjusts an app's rows in a backup that is about to be put in place."""

# The demo

understudies: dict[str, Understudy] = {}
"""Who plays each table game in `moothall demo`, by the game's slug."""

demo_games: list[Callable[[Stage], Entrance | None]] = []
"""Each has the demo's class do something away from the tables, and may give a way into it."""


def plugin_of(played: Room | Hour) -> TableGame[Any, Any, Any]:
    return table_games[played.game]


def places_on_path(request: HttpRequest) -> dict[str, Place]:
    """By the game's slug. It costs someone with no account no query, and anyone else a few."""
    return {slug: place for find in path_places for slug, place in find(request).items()}


def set_work_of(room: Room) -> SetWork | None:
    """Set work has no host, so other rooms cost no query."""
    if room.host_id or ladder_table(room):
        return None
    return next(filter(None, (find(room) for find in set_work)), None)
