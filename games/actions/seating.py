"""Starting and closing the ladder's tables.

Every write here holds the hour's lock, and takes it before any room's. As at a table, the slow
part comes first: a seating is worked out with no lock, and again if the floor has changed.
"""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from games.actions import hours, reviews, rooms
from games.actions.locks import announce, lock
from games.engine.computer import Strength
from games.engine.refusals import Illegal, Refusal
from games.engine.seating import Group
from games.engine.table import Phase
from games.engine.teams import MIDDLE
from games.floor import Floor, Plan, is_seating, plan, read_floor
from games.models import Hour, Placing, Room, Seat, Student, Table

logger = logging.getLogger(__name__)

READING_TIME = timedelta(seconds=20)
"""How long a result stays on a phone before the next table, whose clocks wait as long."""
LINGER = timedelta(minutes=15)
"""How long after its time an idle hour ends by itself. Until then it can be made longer."""
RETHINK = timedelta(seconds=5)
"""How often the ticker reconsiders an unchanged floor, on which only the waits have grown."""

_considered: dict[int, tuple[Floor, datetime]] = {}


def seat_present(hour: Hour) -> None:
    """Start the hour, or seat all who wait without waiting for the other tables."""
    close_finished(hour)
    with transaction.atomic():
        hours.open_hour(hour)
        hour = hours.lock_hour(hour.pk)
        if hour.paused_at:
            raise Illegal("The hour is paused. Resume it first.")
        if hour.time_is_up:
            raise Illegal("The hour's time is up. Add time to play on.")
        floor = read_floor(hour)
        seating = plan(hour, floor, everyone=True)
        if not seating.groups:
            raise Illegal(_too_few(floor))
        seated = start_tables(hour, floor, seating)
        if not seated or (hour.hitch and not hour.started_at):
            raise Illegal(hour.hitch)
        if hour.stage != Hour.Stage.RUNNING:
            hour.stage, hour.started_at = Hour.Stage.RUNNING, timezone.now()
            hour.ends_at = hour.started_at + timedelta(minutes=hour.minutes)
            hour.save()
            hours.announce_hour(hour.pk)


def _too_few(floor: Floor) -> str:
    if floor.waiting:
        return "Only one student is waiting, and a table needs two."
    if floor.busy:
        return "Everyone who is here is already at a table."
    return "No student is here yet. They arrive by opening the course on their phones."


def forecast(hour: Hour) -> str:
    """A problem that seating would meet: with those present, or else with the whole class."""
    if hour.stage == Hour.Stage.ENDED:
        return ""
    enrolled = hour.course.students.filter(dropped=False)
    students = enrolled.filter(attendances__hour=hour, attendances__present=True) or enrolled
    return hour.rules.hours.forecast(hour, {each.person_id: each.name for each in students})


def advance(hour: Hour) -> None:
    """Close the tables that have finished, and seat whoever can be. Safe to call at any time."""
    close_finished(hour)
    while True:
        seen = Hour.objects.filter(pk=hour.pk).select_related("course").first()
        if seen is None or not is_seating(seen):
            return
        floor = read_floor(seen)
        seating = plan(seen, floor)
        if not seating.groups and not seen.hitch:
            return
        with transaction.atomic():
            hour = hours.lock_hour(hour.pk)
            if is_seating(hour) and hour.computer == seen.computer and read_floor(hour) == floor:
                start_tables(hour, floor, seating)
                return


def start_tables(hour: Hour, floor: Floor, seating: Plan) -> list[int]:
    """Start each table that can be set up, and say in `hour.hitch` why any cannot. The caller
    holds the hour's lock."""
    seated: list[int] = []
    hitches: list[str] = []
    number = floor.tables
    for group in seating.groups:
        try:
            _start_table(hour, group, number + 1, seating)
        except Refusal as refusal:
            hitches.append(str(refusal))
        else:
            number += 1
            seated += group.players
    hitch = hitches[0] if hitches else ""
    if seated or bool(hitch) != bool(hour.hitch):
        hours.announce_students(hour, seated)
    hour.hitch = hitch
    hour.save(update_fields=["hitch"])
    hour.attendances.filter(student__in=seated).update(waiting_since=None)
    return seated


@transaction.atomic
def _start_table(hour: Hour, group: Group, number: int, seating: Plan) -> None:
    students = Student.objects.select_related("person").in_bulk(group.players)
    earlier = hour.tables.filter(placings__student__in=group.players)
    last_round = earlier.aggregate(last=Max("round", default=0))["last"]
    room = Room.objects.create(
        game=hour.game,
        private=True,
        move_seconds=hour.options.get("move_seconds"),
        writing_seconds=hour.options.get("writing_seconds"),
        clocks_from=timezone.now() + READING_TIME if last_round else None,
    )
    seats = list(enumerate((students[pk] for pk in group.players), 1))
    Seat.objects.bulk_create(
        Seat(
            room=room,
            number=seat,
            person=student.person,
            name=student.person.name,
            time_percent=student.time_percent,
        )
        for seat, student in seats
    )
    computer = hour.computer if group.with_computer else ""
    if computer:
        rooms.seat_computer(room, Strength(computer))
    hour.rules.hours.set_up(room, hour)
    round_ = seating.round or last_round + 1
    table = hour.tables.create(room=room, number=number, round=round_, computer=computer)
    # A guest at another team's table keeps their own level.
    teams = {pk: group.team and (seating.teams.get(pk) or MIDDLE) for pk in group.players}
    Placing.objects.bulk_create(
        Placing(table=table, student=student, seat=seat, team=teams[student.pk])
        for seat, student in seats
    )
    rooms.begin(room)


def close_table(table: Table, *, voided: bool = False) -> None:
    """Free a table's players. A game that has not finished is stopped, with no result."""
    with transaction.atomic():
        hour = hours.lock_hour(table.hour_id)
        _close(hour, table.pk)
        if voided:
            Table.objects.filter(pk=table.pk).update(voided=True)
            announce(table.room_id)
        transaction.on_commit(lambda: advance(hour), robust=True)


def close_finished(hour: Hour) -> None:
    finished = Table.objects.filter(hour=hour.pk, closed_at=None, room__phase=Phase.FINISHED)
    for table_id in finished.order_by("room__finished_at").values_list("pk", flat=True):
        with transaction.atomic():
            _close(hours.lock_hour(hour.pk), table_id)


def _close(hour: Hour, table_id: int) -> None:
    table = Table.objects.get(pk=table_id)
    if table.closed_at:
        return
    room = lock(table.room_id)
    if not room.finished:
        rooms.stop(room)
        reviews.after_game(room)
    table.closed_at = timezone.now()
    table.save(update_fields=["closed_at"])
    for seat in room.seated:
        table.placings.filter(seat=seat.number).update(live=False, outcome=seat.outcome)
    players = list(table.placings.values_list("student_id", flat=True))
    table.placings.update(live=False)
    freed = hour.attendances.filter(student__in=players, present=True)
    freed.update(waiting_since=table.closed_at)
    hours.announce_students(hour, players)
    announce(room.pk)
    transaction.on_commit(lambda: _reveal(room), robust=True)


def _reveal(room: Room) -> None:
    # They may belong to other hours, so this waits until no lock is held.
    for room_id in room.rules.hours.revealed_by(room):
        announce(room_id)


@transaction.atomic
def end_hour(hour: Hour, *, stop_tables: bool) -> None:
    """Seat nobody more. Tables that are not stopped play on, and their results count."""
    hour = hours.lock_hour(hour.pk)
    if stop_tables:
        for table_id in hour.tables.filter(closed_at=None).values_list("pk", flat=True):
            _close(hour, table_id)
    if hour.stage != Hour.Stage.ENDED:
        hour.stage, hour.ended_at = Hour.Stage.ENDED, timezone.now()
        hour.paused_at, hour.hitch = None, ""
        hour.save()
        hour.attendances.update(waiting_since=None)
    hours.announce_hour(hour.pk)


def after_game(room: Room) -> None:
    if room.ladder_table:
        advance(room.ladder_table.hour)


def catch_up_all() -> None:
    """Do what time has made due, and whatever a crash left undone after a game's last move."""
    unclosed = Table.objects.filter(closed_at=None, room__phase=Phase.FINISHED).values("hour")
    due = Hour.objects.filter(stage=Hour.Stage.RUNNING) | Hour.objects.filter(pk__in=unclosed)
    found = list(due.select_related("course"))
    for hour_id in _considered.keys() - {hour.pk for hour in found}:
        del _considered[hour_id]
    for hour in found:
        try:
            _catch_up(hour)
        except Exception:
            logger.exception("The seating of hour %s is stuck", hour.pk)


def _catch_up(hour: Hour) -> None:
    close_finished(hour)
    now, floor = timezone.now(), read_floor(hour)
    last, then = _considered.get(hour.pk, (None, now))
    if floor == last and now - then < RETHINK:
        return
    _considered[hour.pk] = floor, now
    advance(hour)
    if not hour.time_is_up or hour.paused_at or hour.ends_at is None:
        return
    with transaction.atomic():
        if then < hour.ends_at:
            hours.announce_hour(hours.lock_hour(hour.pk).pk)
        idle = not floor.live_tables and now >= hour.ends_at + LINGER
        if idle and hours.lock_hour(hour.pk).ends_at == hour.ends_at:
            end_hour(hour, stop_tables=False)
