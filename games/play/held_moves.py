"""Reading the move that a coached game's player has sent, and has yet to play or take back."""

from typing import Any

from games.models import HeldMove, Room
from games.play.table_game import TableGame


def waiting_in(room: Room) -> HeldMove | None:
    return room.held_moves.filter(after=room.last_event, taken_back=False).first()


def event_of(held: HeldMove, game: TableGame[Any, Any, Any]) -> Any:
    """A move has no verdict, so its line of the record is the whole event."""
    return game.event_model(seat=held.seat, action=held.action).read()


def as_if_played(held: HeldMove, game: TableGame[Any, Any, Any], state: Any) -> Any:
    return game.engine.evolve(state, event_of(held, game))
