"""The one path by which anything happens at a table, for people, computers and the clock."""

import logging
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone

from games import registry
from games.actions import clocks
from games.actions.cues import cue_computers
from games.actions.locks import lock, reread
from games.db import compiled_queries
from games.engine.refusals import Illegal, Refusal, Stale
from games.engine.table import Phase
from games.lib.form_tokens import new_token
from games.limits import quotas
from games.live import pushes
from games.models import Room
from games.play import outage_credit, state_cache
from games.registry import plugin_of
from games.transport import layer_health

logger = logging.getLogger(__name__)

_STANDING = (
    *("phase", "deadline", "time_left", "last_event", "version"),
    *("hollow", "started_at", "finished_at"),
)


class Halted(Illegal):
    """The table has been paused or stopped."""


def perform(room: Room, action: Any, token: str, *, after: int | None = None) -> None:
    """Judge an action and store it, or raise a `Refusal`. A token already used does nothing.

    With `after`, the action is stale unless that event is still the room's last.
    """
    try:
        _judge_and_store(room, action, token, after)
    except (Refusal, IntegrityError):
        # A repeat is either refused, as the game has moved on, or breaks the token's constraint.
        if not plugin_of(room).rows(room).filter(token=token).exists():
            raise


def _judge_and_store(room: Room, action: Any, token: str, after: int | None) -> None:
    game = plugin_of(room)
    while True:
        room = catch_up(room)
        if room.in_lobby:
            raise Illegal("The game has not started yet.")
        if after not in (None, room.last_event):
            raise Stale("Play has gone on.")
        quotas.require_room_for_event(room)
        if room.paused:
            raise Halted("The instructor has paused this table. Try again when play resumes.")
        state = game.fold(room)
        if room.finished and game.engine.standing(state).phase is not Phase.FINISHED:
            raise Halted("This game has been stopped.")
        # Judging can be slow, so it comes before the lock, and again if the room has moved on.
        event = game.engine.decide(state, action)
        if stored := _store(room, state, event, token):
            catch_up(stored)
            return
        room = reread(room)


def catch_up(room: Room) -> Room:
    """The room once all that was due has happened. Takes no lock unless something is."""
    while room.deadline and room.deadline <= timezone.now():
        if room.phase != Phase.DEALING:
            if not layer_health.is_steady():
                break  # An outage may be beginning, and the player may not know whose turn it is.
            outage_credit.give_back_downtime()
            room = reread(room)
        if room.deadline and room.deadline <= timezone.now():
            state = plugin_of(room).fold(room)
            event = plugin_of(room).overdue(room, state)
            room = _store(room, state, event, new_token(), by_clock=True) or reread(room)
    return room


def catch_up_all() -> None:
    for room in Room.objects.filter(deadline__lte=timezone.now()):
        try:
            catch_up(room)
        except Exception:
            logger.exception("The clock of room %s is stuck", room.pk)


def _store(seen: Room, before: Any, event: Any, token: str, by_clock: bool = False) -> Room | None:
    """Append an event, unless the room has moved on from `seen`."""
    game = plugin_of(seen)
    row = game.event_model.of(event)
    # From the row, so that the state kept here is the one that any other process would fold.
    after = game.engine.evolve(before, row.read())
    with transaction.atomic():
        room = lock(seen.pk)
        moved_on = (room.last_event, room.phase) != (seen.last_event, seen.phase)
        if moved_on or room.paused or (by_clock and room.deadline != seen.deadline):
            return None
        room.borrow_from(seen)
        if room.gathering:
            clocks.note_arrival(room, next((s for s in room.awaited if s.number == row.seat), None))
        room.last_event += 1
        room.version += 1
        row.room, row.number, row.token = room, room.last_event, token
        new_stage = game.engine.standing(before).stage != game.engine.standing(after).stage
        record_standing(room, after, new_stage, compiled_queries.inserting(row))
        state_cache.keep(seen, room.last_event, after)
        transaction.on_commit(lambda: pushes.push(room), robust=True)
        if room.finished:
            transaction.on_commit(lambda: _report_ending(room), robust=True)
    return room


def _report_ending(room: Room) -> None:
    for hear in registry.endings:
        hear(room)


def record_standing(
    room: Room, state: Any, new_stage: bool, *first: compiled_queries.Write
) -> None:
    """Copy to the room and its seats what lists and clocks need, and cue its computers. The
    caller holds the lock."""
    now = timezone.now()
    standing = plugin_of(room).engine.standing(state)
    if new_stage or standing.phase != room.phase:
        limit = plugin_of(room).time_limit(room, state)
        waited_for = (seat for seat in room.all_seats if seat.number in standing.waiting)
        percent = max((seat.time_percent for seat in waited_for), default=100)
        room.deadline = room.time_left = None
        if limit and room.gathering:
            room.time_left = limit * percent / 100
        elif limit is not None:
            room.deadline = now + limit * percent / 100
    room.phase = standing.phase
    if standing.phase is Phase.FINISHED:
        room.finished_at, room.hollow = now, standing.hollow
    writes = [*first, compiled_queries.updating(room, *_STANDING)]
    for seat in room.all_seats:
        waited_since = None
        if seat.number in standing.waiting:
            waited_since = now if new_stage else seat.waited_since or now
        facts = (
            waited_since,
            standing.outcomes.get(seat.number, ""),
            standing.scores.get(seat.number),
        )
        if facts != (seat.waited_since, seat.outcome, seat.score):
            seat.waited_since, seat.outcome, seat.score = facts
            writes.append(compiled_queries.updating(seat, "waited_since", "outcome", "score"))
    compiled_queries.write(*writes)
    cue_computers(room)
