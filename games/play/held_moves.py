"""Reading the move that a coached game's player has sent, and has yet to play or take back."""

from typing import Any

from games import access
from games.models import HeldMove, Room
from games.play.table_game import TableGame


def waiting_in(room: Room) -> HeldMove | None:
    return room.held_moves.filter(after=room.last_event, taken_back=False).first()


def shown_to(visitor: access.Visitor, room: Room) -> HeldMove | None:
    """A warning is for its player alone, and only while they may have aid."""
    held = waiting_in(room) if room.seat_of(visitor) and not room.finished else None
    return None if held and access.why_uncoached(visitor, room) else held


def event_of(held: HeldMove, game: TableGame[Any, Any, Any]) -> Any:
    """A move has no verdict, so its line of the record is the whole event."""
    return game.event_model(seat=held.seat, action=held.action).read()


def as_if_played(held: HeldMove, game: TableGame[Any, Any, Any], state: Any) -> Any:
    return game.engine.evolve(state, event_of(held, game))
