"""Who has a room or the classroom open."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.actions import clocks
from games.actions.locks import lock, next_version, reread
from games.db import compiled_queries
from games.live import pushes
from games.models import Attendance, Heartbeat, Hour, Presence, Room, Student, ladder_table
from games.models.presence import THIS_PROCESS

PRESUMED_DEAD = timedelta(seconds=15)


@compiled_queries.by_id
def _placed(person_id: int, room_id: int) -> QuerySet[Student]:
    return Student.objects.filter(person=person_id, placings__table__room=room_id)


@transaction.atomic
def arrive(room: Room, person_id: int | None) -> Presence:
    """The push that this causes gives the new socket its first board."""
    student = _placed.first(person_id, room.pk) if person_id and ladder_table(room) else None
    locked = lock(room.pk)
    whole = locked.borrow_from(room)
    if student and locked.gathering:
        clocks.note_arrival(
            locked, next((s for s in locked.awaited if s.person_id == person_id), None)
        )
    locked.version += 1
    compiled_queries.write(next_version(room.pk))
    presence = Presence.objects.create(
        room_id=room.pk, person_id=person_id, student=student, process=THIS_PROCESS
    )
    presence.first_version = locked.version
    transaction.on_commit(lambda: pushes.push(locked if whole else reread(room)), robust=True)
    return presence


def enter_classroom(student: Student) -> Presence:
    presence = Presence.objects.create(
        person_id=student.person_id, student=student, process=THIS_PROCESS
    )
    pushes.nudge_board(student.course_id)
    return presence


@compiled_queries.by_id
def _attending(student_id: int) -> QuerySet[Attendance, tuple[int, int]]:
    current = Attendance.objects.filter(student=student_id).exclude(hour__stage=Hour.Stage.ENDED)
    return current.values_list("pk", "hour__course_id")


def depart(presence: Presence) -> None:
    attending = _attending(presence.student_id) if presence.student_id else []
    gone = (Attendance(pk=pk, offline_since=timezone.now()) for pk, _ in attending)
    writes = [compiled_queries.updating(each, "offline_since") for each in gone]
    if presence.room_id:
        # Apart from the room, since seating locks these rows and rooms in either order.
        compiled_queries.write(*writes)
        # No push, since most who leave are reloading, or are followed by the rest of their table.
        writes = [next_version(presence.room_id)]
    with transaction.atomic():
        compiled_queries.write(*writes, compiled_queries.deleting(presence))
    for _, course_id in attending:
        pushes.nudge_board(course_id)


def sweep() -> bool:
    """Forget the sockets of processes that stopped without closing them. True if any had."""
    dead = Heartbeat.objects.filter(at__lt=timezone.now() - PRESUMED_DEAD)
    processes = list(dead.values_list("process", flat=True))
    for process in processes:
        for presence in Presence.objects.filter(process=process):
            depart(presence)
        dead.filter(process=process).delete()
    return bool(processes)


def note_watcher(room: Room, person_id: int | None) -> None:
    if person_id and all(seat.person_id != person_id for seat in room.all_seats):
        room.watchers.add(person_id)
