"""Starting, stopping and lengthening a table's clock."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from games.actions.cues import cue_computers
from games.actions.locks import changing
from games.db import compiled_queries
from games.engine.refusals import Illegal
from games.engine.table import Phase
from games.models import Room, Seat
from games.play import outage_credit


def note_arrival(room: Room, seat: Seat | None) -> None:
    """A player has been shown the table, and with the last of them its clock starts. The caller
    holds the lock."""
    if seat is None or not seat.awaited or not room.gathering:
        return
    seat.awaited = False
    writes = [compiled_queries.updating(seat, "awaited")]
    if not room.awaited:
        room.gathering_until = None
        _run_unless_held(room)
        writes.append(compiled_queries.updating(room, "gathering_until", "time_left", "deadline"))
    compiled_queries.write(*writes)


def _run_unless_held(room: Room) -> None:
    waits = room.gathering and room.phase != Phase.DEALING
    if room.time_left is not None and not (room.paused or room.finished or waits):
        room.deadline, room.time_left = timezone.now() + room.time_left, None


def pause(room: Room) -> None:
    """Nothing can be played or fall due until `resume`. A finished room is left as it is."""
    outage_credit.give_back_downtime()
    with changing(room) as room:
        if room.paused or room.finished:
            return
        room.paused_at = timezone.now()
        if room.deadline:
            room.time_left = max(room.deadline - room.paused_at, timedelta())
            room.deadline = None
        room.save(update_fields=["paused_at", "time_left", "deadline"])


def resume(room: Room) -> None:
    # An outage that fell within the pause must be settled while the room is still paused.
    outage_credit.give_back_downtime()
    with changing(room) as room:
        if room.paused_at is None:
            return
        pause, room.paused_at = timezone.now() - room.paused_at, None
        room.seats.update(waited_since=F("waited_since") + pause)
        room.gathering_until = room.gathering_until and room.gathering_until + pause
        _run_unless_held(room)
        room.save(update_fields=["paused_at", "gathering_until", "time_left", "deadline"])
        cue_computers(room)


def add_time(room: Room, delta: timedelta) -> None:
    """Lengthen the present wait, paused or not. Later waits have their usual time."""
    with changing(room) as room:
        if room.gathering_until and not room.finished:
            room.gathering_until += delta
        elif room.phase in (Phase.DEALING, Phase.FINISHED):
            raise Illegal("Nobody at this table is on the clock now.")
        elif room.deadline is not None:
            room.deadline += delta
        elif room.time_left is not None:
            room.time_left += delta
        else:
            raise Illegal("This table has no time limit now, so there is nothing to add to.")
        room.save(update_fields=["gathering_until", "time_left", "deadline"])
