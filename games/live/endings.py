"""What a finished room tells a visitor, and where it leads them."""

from collections.abc import Mapping
from typing import Any

from games import registry
from games.engine.table import Outcome
from games.models import Room, Seat, ladder_table
from games.play.headlines import Headline, Reader
from games.play.next_steps import NextStep


def headline_of(
    room: Room, seat: Seat | None, ruling: Mapping[int, str], *, stopped: bool, state: object
) -> Headline:
    """The instructor's word comes before the referee's. A game's own line gives away no secret,
    so it is said even while the rest is held back."""
    reader = Reader(seat.number if seat else None, {each.number: each.name for each in room.seated})
    table = ladder_table(room)
    if table and table.voided:
        return reader.headline({}, "The instructor voided this game, so it does not count")
    if ruling:
        why = "The instructor overruled this game, and this is the result that counts"
        return reader.headline({n: Outcome(each) for n, each in ruling.items() if each}, why)
    if stopped:
        return reader.headline({}, _why_stopped(room, reader))
    game = registry.plugin_of(room)
    board: Any = game.board(game.engine.view_for(state, reader.seat), reader.seat, room.names)
    headline: Headline = board.result.headline
    return headline


def _why_stopped(room: Room, reader: Reader) -> str:
    table = ladder_table(room)
    if table is None:
        return "This game reached its limit of actions, and was stopped"
    if table.stopped_for != "absence":
        return "The instructor stopped this game"
    absent = reader.who(*(each.number for each in room.awaited)) or "A player"
    return f"{absent} did not come to the table, so it was stopped and counts for nobody"


def way_back(room: Room, seat: Seat) -> NextStep | None:
    """To whatever began this room, if it was not its host or the ladder."""
    if step := next(filter(None, (find(room, seat) for find in registry.next_steps)), None):
        return step
    work = registry.set_work_of(room)
    return NextStep("Back to the assignment", work.url) if work else None
