"""Where a student stands in a class hour, for their classroom page and for their last table."""

from dataclasses import dataclass
from enum import StrEnum
from math import ceil

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games import prepared
from games.models import Attendance, Hour, Placing, Room, Student, Table

LEAST_NOTICE = 3
"""Seconds in which to stop the countdown, for a phone that wakes after its table has begun."""


class Status(StrEnum):
    PLAYING = "playing"
    NO_HOUR = "no-hour"
    ENDED = "ended"
    LEFT = "left"
    EARLY = "early"
    PAUSED = "paused"
    TIME_UP = "time-up"
    WAITING = "waiting"


@dataclass(frozen=True)
class Whereabouts:
    student: Student
    hour: Hour | None
    present: bool
    # The table at which they are playing now.
    table: Table | None

    @property
    def status(self) -> Status:
        if self.table:
            return Status.PLAYING
        if self.hour is None:
            return Status.NO_HOUR
        if self.hour.stage == Hour.Stage.ENDED:
            return Status.ENDED
        if not self.present:
            return Status.LEFT
        if self.hour.stage != Hour.Stage.RUNNING:
            return Status.EARLY
        if self.hour.paused_at:
            return Status.PAUSED
        return Status.TIME_UP if self.hour.time_is_up else Status.WAITING

    @property
    def may_leave(self) -> bool:
        return self.present and self.hour is not None and self.hour.stage != Hour.Stage.ENDED

    @property
    def seconds_to_go(self) -> int:
        """Until the clocks start at their table."""
        start = self.table and self.table.room.clocks_from
        return max(LEAST_NOTICE, ceil((start - timezone.now()).total_seconds()) if start else 0)


@prepared.by_id
def attendance_of(student_id: int, hour_id: int) -> QuerySet[Attendance]:
    return Attendance.objects.filter(student=student_id, hour=hour_id)


@prepared.by_id
def _live_table(student_id: int) -> QuerySet[Table]:
    tables = Table.objects.filter(placings__student=student_id, placings__live=True)
    return tables.select_related("room")


def whereabouts(student: Student, hour: Hour | None) -> Whereabouts:
    present = hour is not None and any(each.present for each in attendance_of(student.pk, hour.pk))
    table = _live_table.first(student.pk)
    # A finished game's table closes a moment later, and nobody should be sent back to it.
    return Whereabouts(student, hour, present, table if table and not table.room.finished else None)


@prepared.by_id
def _playing_at(table_id: int) -> QuerySet[Student]:
    here = Attendance.objects.filter(student=OuterRef("pk"), hour__tables=table_id, present=True)
    playing = Student.objects.filter(placings__table=table_id, placings__live=True, dropped=False)
    return playing.annotate(present=Exists(here)).order_by()


def at_table(table: Table) -> dict[int | None, Whereabouts]:
    """For each student who is still playing at an unfinished table, by their person's id."""
    return {
        student.person_id: Whereabouts(student, table.hour, vars(student)["present"], table)
        for student in _playing_at(table.pk)
    }


def seen_from(room: Room, person_id: int | None) -> Whereabouts | None:
    """For a student at their latest ladder table. An older one is only there to be read."""
    placings = Placing.objects.filter(student__person=person_id or 0, student__dropped=False)
    latest = placings.select_related("student", "table__hour").order_by("-table_id")[:2]
    newer_is_live = True
    for placing in latest:
        if placing.table.room_id == room.pk and newer_is_live:
            return whereabouts(placing.student, placing.table.hour)
        newer_is_live = placing.live
    return None
