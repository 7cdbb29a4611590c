"""Erasing one student. Their classmates' games keep every move and result."""

from collections.abc import Collection
from contextlib import suppress
from itertools import product
from typing import Any

from django.db import models, transaction

from games import registry
from games.actions import courses, grades, hours, rooms
from games.actions.claims import require_unseated
from games.actions.locks import changing
from games.actions.students import store_exchanges
from games.courses import mentions
from games.courses.student_export import writing_at
from games.engine.refusals import Illegal
from games.engine.table import Phase
from games.lib.form_tokens import new_token
from games.live import pushes
from games.models import Hour, Person, Room, Seat, Student
from games.registry import plugin_of


def erase(student: Student, instructor: Person, theirs: Collection[str] = ()) -> None:
    """`theirs` has the keys of the doubtful passages that the instructor says do mean them."""
    course, person = student.course, student.person
    with transaction.atomic():
        for hour in course.hours.filter(stage__in=Hour.LIVE):
            hours.lock_hour(hour.pk)
            hours.announce_hour(hour.pk)
        require_unseated(student)
        courses.lock(course)
        store_exchanges(course)
        student.refresh_from_db()
        summary, reason = "Erased a student's data", "No reason is kept for an erasure."
        with grades.intervening(course, instructor, "erase", summary, reason, new_token()):
            for seat in person.seats.select_related("room"):
                _vacate(seat, student)
            Room.objects.filter(host=person, phase=Phase.LOBBY).delete()
            for let_go in registry.erasures:
                let_go(person)
            for each in mentions.passages(student):
                text = each.without_any if each.key in theirs else each.without_sure
                _rewrite(each.row, each.column, text)
            # What was done to a table is their classmates' history too.
            student.interventions.exclude(table=None).update(student=None)
            pushes.signal(pushes.student_group(student.pk))
            student.delete()
            person.delete()


def _vacate(seat: Seat, student: Student) -> None:
    room = seat.room
    if not room.finished:
        # No instructor can end a casual game, so it does not hold up the erasure.
        with suppress(Illegal):
            rooms.remove(room, seat)
    if room.in_lobby:
        return
    with changing(room):
        for writing in writing_at(seat):
            writing.delete()
        room.held_moves.all().delete()
        Seat.objects.filter(pk=seat.pk).update(name=f"Erased player {seat.number}", person=None)
        own = mentions.in_own_writing(student, seat.name)
        events = plugin_of(room).rows(room).filter(seat=seat.number)
        texts = [f.name for f in events.model._meta.fields if isinstance(f, models.TextField)]
        for event, column in product(events, texts):
            _rewrite(event, column, own.sub(mentions.ERASED, getattr(event, column)))


def _rewrite(row: Any, column: str, text: str) -> None:
    if text != getattr(row, column):
        setattr(row, column, text[: row._meta.get_field(column).max_length])
        row.save(update_fields=[column])
