"""What an instructor can do to a class hour and its tables. Each is logged, and done once."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import timedelta
from random import SystemRandom
from statistics import mode

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.actions import clocks, hours, seating
from games.actions.grades import intervening
from games.actions.locks import announce, lock
from games.courses import standings
from games.courses.seating_plan import Plan, read_floor
from games.engine.refusals import Illegal, Malformed
from games.engine.seating import Group, Player, seat_round
from games.engine.table import Outcome
from games.engine.teams import MIDDLE
from games.engine.wording import duration
from games.models import Hour, Person, Student, Table


@dataclass(frozen=True)
class Order:
    hour: Hour
    instructor: Person
    reason: str
    token: str


@contextmanager
def _on_hour(
    order: Order,
    kind: str,
    summary: str,
    *,
    table: Table | None = None,
    student: Student | None = None,
    regrades: bool = False,
) -> Iterator[Hour]:
    """Hold the hour for a logged change, and then seat whoever the change has freed."""
    course = order.hour.course
    hours.require_unarchived(course)
    with transaction.atomic():
        hour = hours.lock_hour(order.hour.pk)
        # A game that has just finished is settled first, so that it is not put down to this change.
        seating.close_finished(hour)
        logged = (course, order.instructor, kind, summary, order.reason, order.token)
        with intervening(*logged, hour=hour, table=table, student=student, regrades=regrades):
            yield hour
        hours.announce_hour(hour.pk)
    seating.advance(hour)


@contextmanager
def _on_table(
    order: Order,
    table: Table,
    kind: str,
    summary: str,
    *,
    student: Student | None = None,
    regrades: bool = False,
) -> Iterator[Table]:
    with _on_hour(order, kind, summary, table=table, student=student, regrades=regrades) as hour:
        table = hour.tables.get(pk=table.pk)
        table.room = lock(table.room_id)
        yield table
        announce(table.room_id)


def _require_running(hour: Hour) -> None:
    if hour.stage != Hour.Stage.RUNNING:
        raise Illegal("This hour has ended." if hour.ended_at else "This hour has not begun.")


def _require_playing(table: Table) -> None:
    if table.closed_at or table.room.finished:
        raise Illegal(f"Table {table.number} has finished.")


def _playing(hour: Hour) -> list[Table]:
    return list(hour.tables.filter(closed_at__isnull=True).select_related("room"))


# Clocks


def pause_table(order: Order, table: Table) -> None:
    with _on_table(order, table, "pause", f"Paused table {table.number}.") as table:
        _require_playing(table)
        if table.room.paused:
            raise Illegal(f"Table {table.number} is already paused.")
        clocks.pause(table.room)


def resume_table(order: Order, table: Table) -> None:
    with _on_table(order, table, "resume", f"Resumed table {table.number}.") as table:
        _require_playing(table)
        if not table.room.paused:
            raise Illegal(f"Table {table.number} is not paused.")
        clocks.resume(table.room)


def add_time(order: Order, table: Table, delta: timedelta) -> None:
    summary = f"Added {duration(delta.total_seconds())} at table {table.number}."
    with _on_table(order, table, "add time", summary) as table:
        _require_playing(table)
        clocks.add_time(table.room, delta)


def pause_hour(order: Order) -> None:
    with _on_hour(order, "pause", "Paused the hour.") as hour:
        _require_running(hour)
        if hour.paused_at:
            raise Illegal("The hour is already paused.")
        hour.paused_at = timezone.now()
        hour.save(update_fields=["paused_at"])
        for table in _playing(hour):
            clocks.pause(table.room)


def resume_hour(order: Order) -> None:
    with _on_hour(order, "resume", "Resumed the hour.") as hour:
        _require_running(hour)
        if hour.paused_at is None:
            raise Illegal("The hour is not paused.")
        _resume(hour)


def _resume(hour: Hour) -> None:
    """A table that was paused before the hour was has a reason of its own, and stays paused."""
    assert hour.paused_at
    assert hour.ends_at
    for table in _playing(hour):
        if table.room.paused_at and table.room.paused_at >= hour.paused_at:
            clocks.resume(table.room)
    now = timezone.now()
    pause = now - hour.paused_at
    hour.attendances.filter(waiting_since__gt=hour.paused_at).update(waiting_since=now)
    waited = hour.attendances.filter(waiting_since__lte=hour.paused_at)
    waited.update(waiting_since=F("waiting_since") + pause)
    hour.ends_at, hour.paused_at = hour.ends_at + pause, None
    hour.save(update_fields=["ends_at", "paused_at"])


def lengthen_hour(order: Order, delta: timedelta) -> None:
    """If the hour's time is already up, the added time counts from now."""
    summary = f"Added {duration(delta.total_seconds())} to the hour."
    with _on_hour(order, "add time", summary) as hour:
        _require_running(hour)
        assert hour.ends_at
        hour.ends_at = max(hour.ends_at, hour.paused_at or timezone.now()) + delta
        hour.save(update_fields=["ends_at"])


def set_last_round(order: Order, last: bool) -> None:
    summary = "Made this round the last." if last else "Let play go on after this round."
    with _on_hour(order, "last round", summary) as hour:
        _require_running(hour)
        if hour.last_round == last:
            raise Illegal(f"This is {'already' if last else 'not'} the last round.")
        hour.last_round = last
        hour.save(update_fields=["last_round"])
        for table in _playing(hour):
            announce(table.room_id)


# Seats


def reseat(
    order: Order, table: Table, without: Student | None = None, *, apart: bool = False
) -> None:
    summary = f"Stopped table {table.number} to reseat its players{' apart' if apart else ''}"
    summary += ", and took one out." if without else "."
    with _on_table(order, table, "reseat", summary, student=without, regrades=True) as table:
        _require_playing(table)
        if apart:
            _require_other_partners(table)
        seating.close_table(table, stopped_for=Table.Fault.PAIRING if apart else "")
        if without:
            hours.depart(table.hour, without)


def _require_other_partners(table: Table) -> None:
    floor = read_floor(table.hour)
    players = set(table.placings.values_list("student", flat=True))
    if not (floor.waiting | floor.busy) - players:
        raise Illegal("Nobody else is here, so these players cannot be kept apart.")
    if table.hour.last_round:
        raise Illegal("This is the last round, so nobody else will come free. Play on first.")


def seat_together(order: Order, students: Sequence[Student]) -> None:
    summary = f"Seated {len(students)} chosen students together."
    with _on_hour(order, "seat", summary, regrades=True) as hour:
        _require_running(hour)
        seating.require_time(hour)
        ids = [student.pk for student in students]
        free = hour.attendances.filter(student__in=ids, present=True)
        if free.exclude(student__placings__live=True).count() != len(ids):
            raise Illegal("Someone you chose is no longer waiting. Choose again.")
        SystemRandom().shuffle(ids)
        # It is a run-off only if it is one for them all. Otherwise theirs is cut short.
        players = standings.players(hour, ids)
        teams = [player.team for player in players]
        team = mode(team or MIDDLE for team in teams) if any(teams) else None
        _start(hour, players, [Group(tuple(ids), team)], read_floor(hour).round)
        hour.interventions.filter(token=order.token).update(table=hour.tables.last())


def cut_runoff(order: Order) -> None:
    """Whoever sits down at a team's table has left the run-off, so seating them is all it takes."""
    with _on_hour(order, "cut run-off", "Cut the run-off short.", regrades=True) as hour:
        _require_running(hour)
        seating.require_time(hour)
        for table in _playing(hour):
            if not table.placings.filter(team__isnull=False).exists():
                seating.close_table(table)
        floor = read_floor(hour)
        players = standings.players(hour, sorted(floor.waiting))
        if all(player.team for player in players):
            raise Illegal("Nobody who is here is still in the run-off.")
        placed = [replace(player, team=player.team or MIDDLE) for player in players]
        groups = seat_round(placed, SystemRandom())
        if not groups:
            raise Illegal("Only one student is waiting, and a table needs two.")
        _start(hour, players, groups, floor.round if floor.live_tables else floor.round + 1)


def _start(hour: Hour, players: list[Player], groups: list[Group], round_: int) -> None:
    """Start all of these tables, or none."""
    in_rounds = hour.seating == Hour.Seating.ROUNDS
    teams = {player.id: player.team for player in players}
    plan = Plan(groups, teams=teams, round=round_ if in_rounds else None)
    seating.start_tables(hour, read_floor(hour), plan)
    if hour.hitch:
        raise Illegal(hour.hitch)


def end(order: Order, *, stop_tables: bool) -> None:
    if order.hour.stage == Hour.Stage.ENDED:
        summary = "Stopped the hour's last tables."
    else:
        summary = "Ended the hour, and stopped its tables." if stop_tables else "Ended the hour."
    with _on_hour(order, "end", summary, regrades=True) as hour:
        if hour.stage == Hour.Stage.ENDED and not (stop_tables and _playing(hour)):
            raise Illegal("This hour has already ended.")
        if hour.paused_at:
            _resume(hour)
        seating.end_hour(hour, stop_tables=stop_tables)


# Results


def void(order: Order, table: Table) -> None:
    with _on_table(order, table, "void", f"Voided table {table.number}.", regrades=True) as table:
        if table.voided:
            raise Illegal(f"Table {table.number} is already voided.")
        seating.close_table(table, voided=True)


def restore(order: Order, table: Table) -> None:
    summary = f"Restored table {table.number}."
    with _on_table(order, table, "restore", summary, regrades=True) as table:
        if not table.voided:
            raise Illegal(f"Table {table.number} is not voided.")
        Table.objects.filter(pk=table.pk).update(voided=False)


def overrule(order: Order, table: Table, outcomes: Mapping[int, Outcome]) -> None:
    """`outcomes` is by seat. The seats keep the referee's own, and so does the replay."""
    ruling = ", ".join(f"seat {seat} {_RULINGS[outcomes[seat]]}" for seat in sorted(outcomes))
    summary = f"Overruled table {table.number}: {ruling}."
    with _on_table(order, table, "overrule", summary, regrades=True) as table:
        # A computer has no placing, and may have been the one that won or lost.
        if len(outcomes) == len(table.room.seated):
            _require_sense(outcomes.values())
        seating.close_table(table)
        for seat, outcome in outcomes.items():
            table.placings.filter(seat=seat).update(outcome=outcome, left_runoff=False)
        Table.objects.filter(pk=table.pk).update(overruled=True, voided=False)


_RULINGS = {
    Outcome.WON: "won",
    Outcome.LOST: "lost",
    Outcome.MIDDLE: "was the middle-man",
    Outcome.DRAWN: "drew",
}


def _require_sense(outcomes: Collection[Outcome]) -> None:
    """Play can leave losers and no winner, as when nobody's proof holds, but never the reverse."""
    if Outcome.WON in outcomes and Outcome.DRAWN in outcomes:
        raise Malformed("A game with a winner is not a draw. The others are middle-men or lose.")
    if Outcome.LOST not in outcomes and set(outcomes) != {Outcome.DRAWN}:
        raise Malformed("Someone must lose, unless everyone drew.")
