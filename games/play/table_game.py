"""What a table game gives the shared app, so that rooms, clocks and replays work for it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import reduce
from itertools import accumulate
from typing import Any, Generic, TypeVar

from django.db.models import Model, QuerySet
from django.forms import BaseForm, ModelForm
from django.http import QueryDict

from games.engine.computer import Coach, Player, Remark, Reviewer
from games.engine.table import Engine, Phase
from games.models import Course, Hour, Room, TableEvent
from games.play import state_cache
from games.play.problem_kinds import Option, Written
from games.play.tutorials import Tutorial

State = TypeVar("State")
Action = TypeVar("Action")
Event = TypeVar("Event")


@dataclass(frozen=True)
class History(Generic[State]):
    """The state after each event of a game, from a room or from a record."""

    names: Sequence[str]
    states: Sequence[State]


class HourRules(ABC):
    """How a game is planned for a class hour, and set up at each of its tables."""

    @abstractmethod
    def form(self, course: Course, **arguments: Any) -> BaseForm:
        """The game's options. Its cleaned data is JSON, and is kept in `Hour.options`."""

    @abstractmethod
    def describe(self, hour: Hour) -> list[str]:
        """The options in a few words each, for an instructor."""

    @abstractmethod
    def set_up(self, room: Room, hour: Hour) -> None:
        """Store the options of a table whose seats are filled, or raise a `Refusal`."""

    def forecast(self, hour: Hour, names: Mapping[int, str]) -> str:
        """What might keep these people, named by their ids, from being seated."""
        return ""

    def revealed_by(self, room: Room) -> Iterable[int]:
        """The rooms that are no longer held back, now that this one has finished."""
        return ()


class HomeworkRules(ABC, Generic[State]):
    """How a game against the computer is set in an assignment, and what counts as play."""

    options: Sequence[Option] = ()
    what_never_counts: str
    """Ends a sentence that begins "A game does not count if you resign or"."""

    @abstractmethod
    def read(self, written: Written, textbook: str) -> dict[str, Any]:
        """Fields of the game's set-up, as JSON, with the fair-play options. Raises a `Flaw`."""

    def describe(self, setup: Mapping[str, Any]) -> list[str]:
        """What the instructor chose, in a few words each."""
        return []

    @abstractmethod
    def turns(self, state: State, seat: int) -> int:
        """How many this seat used to play, and not to pass or to end the game."""

    def gave_up(self, state: State, seat: int) -> bool:
        """Whether this seat cut the game short, other than by leaving."""
        return False


class TableGame(ABC, Generic[State, Action, Event]):
    """Its templates are the pieces `board`, `frame`, `last_move` and `result`, and `head.html`, in
    the folder named by its slug. `board` fills the blocks of `games/room/surface.jinja`."""

    slug: str
    title: str
    players: range
    has_solitaire = False
    has_referee = False
    host_ending: Action | None = None
    """The action by which a host ends the game early, where the rules allow it."""
    engine: Engine[State, Action, Event]
    event_model: type[TableEvent]
    setup_form: "type[ModelForm[Any]]"
    easy_options: Mapping[str, object]
    """The set-up of a newcomer's game against the computer, where it is not the default."""
    rematch_note = ""
    """Tells the host of any option that `set_up` does not carry over to a rematch."""
    hours: HourRules
    homework: HomeworkRules[State]
    tutorial: Tutorial
    player: Player
    sparring_partner: Player
    reviewer: Reviewer
    coach: Coach
    """These are top-level functions, wrapped in `staticmethod`, and run by `search_pools`. The
    sparring partner takes the player's place in a coached game."""
    move_type: type
    """The kind of action that can be a flub."""

    # The set-up

    @abstractmethod
    def setup(self, room: Room) -> Model:
        """The game's own row of options, whose one-to-one `room` calls it SLUG_setup."""

    def set_up(self, room: Room, like: Room | None = None, **options: object) -> None:
        """Store a new room's options: the defaults, or those of the room that it follows."""
        model = self.setup_form._meta.model
        names = self.setup_form.base_fields
        kept = {name: getattr(self.setup(like), name) for name in names} if like else {}
        model._default_manager.create(room=room, **kept | options)

    def textbook_options(self, textbook: str) -> Mapping[str, object]:
        """The set-up that puts a room in this book, if books make a difference to the game."""
        return {}

    @abstractmethod
    def describe(self, room: Room) -> list[str]:
        """The options in a few words each, for anyone to read. The first names the game."""

    def prepare(self, room: Room) -> None:
        """Settle what depends on who is seated, or refuse to start. The room is locked."""
        return

    def why_not_play(self, room: Room, person_id: int) -> str:
        """Why this player in the lobby had better watch or referee, if so."""
        return ""

    def why_withheld(self, room: Room, person_id: int | None) -> str:
        """Why this room would give this person a secret that they may not have yet, if so."""
        return ""

    def why_held_back(self, room: Room, person_id: int | None) -> str:
        """Why this person may see only the scores of this finished room for now, if so."""
        return ""

    def subject(self, room: Room) -> str:
        """What an assignment that set this room's secret would name, as `Checked.subject`."""
        return ""

    @abstractmethod
    def opening(self, room: Room) -> State: ...

    # Events as rows

    def rows(self, room: Room) -> "QuerySet[Any]":
        """The room's `TableEvent` rows, in order."""
        return self.event_model._default_manager.filter(room=room)

    def events(self, room: Room, after: int = 0) -> Iterable[Event]:
        """The events up to the moment when `room` was read."""
        rows = self.rows(room).filter(number__gt=after, number__lte=room.last_event)
        return (row.read() for row in rows)

    def fold(self, room: Room) -> State:
        kept = state_cache.recall(room) or state_cache.Fold(0, self.opening(room))
        state: State = kept.state
        if kept.last_event < room.last_event:
            state = reduce(self.engine.evolve, self.events(room, kept.last_event), state)
            state_cache.keep(room, room.last_event, state)
        return state

    # Actions

    @abstractmethod
    def read_form(self, room: Room, seat: int, data: QueryDict) -> Action:
        """The action that a form on the board stands for, or a `Refusal`."""

    @abstractmethod
    def removal(self, seat: int) -> Action: ...

    @abstractmethod
    def forfeit(self, state: State, seat: int) -> Action:
        """What a computer does when the table waits for it and its search keeps failing."""

    def departed(self, state: State) -> frozenset[int]:
        """The seats that have left a game that goes on without them."""
        return frozenset()

    @abstractmethod
    def overdue(self, room: Room, state: State) -> Event:
        """The next thing that happens because the room's deadline has passed."""

    def time_limit(self, room: Room, state: State) -> timedelta | None:
        """How long the wait that begins with this state may last."""
        seconds = None
        match self.engine.standing(state).phase:
            case Phase.DEALING:
                seconds = 0
            case Phase.MOVING | Phase.ANSWERING:
                seconds = room.move_seconds
            case Phase.WRITING:
                seconds = room.writing_seconds
        return None if seconds is None else timedelta(seconds=seconds)

    # Pages and records

    @abstractmethod
    def board(self, view: State, seat: int | None, names: Sequence[str]) -> object:
        """What the templates get as `board`. `view` has been through `view_for`. Once the game
        is over, its `result.headline` is the `Headline` for this seat."""

    def board_at(self, room: Room, view: State, seat: int | None) -> object:
        """The board as this room's options show it."""
        return self.board(view, seat, room.names)

    @abstractmethod
    def narrate(self, view: State, names: Sequence[str]) -> str:
        """What has just happened, in a sentence."""

    @abstractmethod
    def show_remark(self, remark: Remark, history: History[State]) -> object:
        """What `remark.html` gets as `shown`. The history hides nothing."""

    @abstractmethod
    def write_record(self, view: State, names: Sequence[str]) -> str: ...

    @abstractmethod
    def read_record(self, text: str) -> History[State]:
        """Play a record through the referee, or raise a `Refusal` that names the line."""

    def history(self, room: Room) -> History[State]:
        states = accumulate(self.events(room), self.engine.evolve, initial=self.opening(room))
        return History(room.names, list(states)[1:])
