"""What a finished room tells a visitor, and where it leads them."""

from collections.abc import Mapping
from typing import Any

from games import registry
from games.engine.table import Outcome
from games.engine.wording import in_series
from games.models import Room, Seat, ladder_table
from games.play.headlines import Headline, Reader
from games.play.next_steps import NextStep


def headline_of(
    room: Room, seat: Seat | None, ruling: Mapping[int, str], *, stopped: bool, board: Any
) -> Headline:
    """The instructor's word comes before the referee's. With no board, the game is held back."""
    reader = Reader(seat.number if seat else None, {each.number: each.name for each in room.seated})
    table = ladder_table(room)
    if table and table.voided:
        return reader.headline({}, "The instructor voided this game, so it does not count")
    if ruling:
        why = "The instructor overruled this game, and this is the result that counts"
        return reader.headline(_outcomes(ruling), why)
    if stopped:
        return reader.headline({}, _why_stopped(room, reader))
    if board:
        headline: Headline = board.result.headline
        return headline
    scored = [each for each in room.seated if each.score is not None]
    scores = in_series(f"{reader.who(each.number)} scored {each.score}" for each in scored)
    outcomes = _outcomes({each.number: each.outcome for each in room.seated})
    return reader.headline(outcomes, scores or "The game is over")


def _outcomes(stored: Mapping[int, str]) -> dict[int, Outcome]:
    return {seat: Outcome(outcome) for seat, outcome in stored.items() if outcome}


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
