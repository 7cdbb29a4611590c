"""Rendering a room's live region, and sending it to the sockets that are open on it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.utils import timezone
from django.utils.functional import cached_property

from games import access, pieces, prepared, pulse, switchboard
from games.engine.table import Phase
from games.models import Presence, Room
from games.models.presence import THIS_PROCESS
from games.models.rooms import room_with_id
from games.tokens import new_token
from games.whereabouts import Whereabouts, at_table, seen_from

logger = logging.getLogger(__name__)

SPECTATOR = "spectator"

_pushed: ContextVar["dict[int, LiveRoom]"] = ContextVar("pushed")
_put_off: ContextVar[set[int] | None] = ContextVar("put off", default=None)
_presences_in = prepared.by_id(
    lambda room_id: (
        Presence.objects.filter(room=room_id).select_related("person").only("process", "person__id")
    )
)


class LiveRoom:
    """One version of a room, rendered for any number of visitors from one fold."""

    def __init__(self, room: Room) -> None:
        self.room = room
        self.presences: list[Presence] = _presences_in(room.pk)
        self._boards: dict[str, str] = {}

    @cached_property
    def _state(self) -> Any:
        return self.room.rules.fold(self.room)

    @cached_property
    def _options(self) -> list[str]:
        return [*self.room.rules.describe(self.room), *self.room.describe()]

    @cached_property
    def _students(self) -> dict[int | None, Whereabouts]:
        table = self.room.ladder_table
        return at_table(table) if table and not self.room.finished else {}

    @cached_property
    def _ruling(self) -> dict[int, str]:
        """By seat, the outcomes that the ladder counts."""
        return dict(self.room.table.placings.values_list("seat", "outcome"))

    def audience_of(self, visitor: access.Visitor) -> str | None:
        """Visitors with the same audience see the same page. With none they may not watch."""
        return self._audience(visitor) if access.may_watch(visitor, self.room) else None

    def _audience(self, visitor: access.Visitor) -> str:
        involved = self.room.seat_of(visitor) or access.hosts(visitor, self.room)
        return str(visitor.pk) if involved else SPECTATOR

    def render(self, visitor: access.Visitor) -> str:
        """The caller has checked that this visitor may watch."""
        audience = self._audience(visitor)
        if audience not in self._boards:
            self._boards[audience] = self._render(visitor)
        return self._boards[audience]

    def _render(self, visitor: access.Visitor) -> str:
        room, game = self.room, self.room.rules
        seat = room.seat_of(visitor)
        present = {presence.person_id for presence in self.presences}
        players = {seat.person_id for seat in room.all_seats}
        context: dict[str, object] = {
            "room": room,
            "game": game,
            "options": self._options,
            "seat": seat,
            "hosting": access.hosts(visitor, room),
            "present": present - {None},
            "watching": sum(p.person_id not in players for p in self.presences),
            "token": new_token(),
            "act": pieces.url("act", room.code),
        }
        if room.deadline:
            context["seconds_left"] = max(
                0, round((room.deadline - timezone.now()).total_seconds())
            )
        if (table := room.ladder_table) and seat and visitor.pk:
            context["where"] = self._students.get(visitor.pk) or seen_from(table, visitor.pk)
        if table and table.overruled:
            context["ruling"] = self._ruling
        if room.lesson:
            context["coach"] = game.tutorial.coach(room)
        if room.finished:
            context["stopped"] = game.engine.standing(self._state).phase is not Phase.FINISHED
            context["held_back"] = game.why_held_back(room, visitor.pk)
        if not room.in_lobby and not context.get("held_back"):
            number = seat.number if seat else None
            context["board"] = game.board(
                game.engine.view_for(self._state, number), number, room.names
            )
        return pieces.render("games/room/live", context)


def group_of(room_id: int) -> str:
    return f"room.{room_id}"


def board_group(course_id: int) -> str:
    return f"board.{course_id}"


def class_group(course_id: int) -> str:
    return f"class.{course_id}"


def student_group(student_id: int) -> str:
    return f"student.{student_id}"


def signal(group: str) -> None:
    """After the commit, tell the pages of a `SignalConsumer`'s group to fetch again."""
    transaction.on_commit(lambda: send(group, {"type": "signal"}))


def push_room(room_id: int) -> None:
    """Send the room as it now is."""
    if _is_put_off(room_id):
        return
    if room := room_with_id(room_id):
        push(room)
    else:
        send(group_of(room_id), {"type": "room.closed"})


def push(room: Room) -> None:
    """Send a committed version of a room. Each socket's consumer picks out its own board."""
    if _is_put_off(room.pk):
        return
    live = _pushed.get({})[room.pk] = LiveRoom(room)
    audiences: dict[str, str | None] = {}
    boards: dict[str, str] = {}
    for presence in live.presences:
        visitor = presence.person or AnonymousUser()
        audience = audiences[str(presence.pk)] = live.audience_of(visitor)
        if audience and audience not in boards:
            boards[audience] = live.render(visitor)
    if audiences:
        message = {"version": room.version, "audiences": audiences, "boards": boards}
        elsewhere = any(presence.process != THIS_PROCESS for presence in live.presences)
        send(group_of(room.pk), {"type": "room.changed", **message}, elsewhere=elsewhere)
    if room.ladder_table:
        signal(board_group(room.ladder_table.hour.course_id))


def _is_put_off(room_id: int) -> bool:
    if (rooms := _put_off.get()) is not None:
        rooms.add(room_id)
    return rooms is not None


@contextmanager
def as_one_push() -> Iterator[None]:
    """For several changes in a row, of which only the last need be seen."""
    rooms: set[int] = set()
    outside = _put_off.set(rooms)
    try:
        yield
    finally:
        _put_off.reset(outside)
        transaction.on_commit(lambda: list(map(push_room, rooms)), robust=True)


@contextmanager
def noting_pushes() -> Iterator[dict[int, LiveRoom]]:
    """Each room as the block last pushed it, by id, so that a response need not render it again."""
    pushed: dict[int, LiveRoom] = {}
    outside = _pushed.set(pushed)
    try:
        yield pushed
    finally:
        _pushed.reset(outside)


def send(group: str, message: dict[str, object], *, elsewhere: bool = True) -> None:
    """The change is already stored, so a failure here must not fail the request."""
    try:
        switchboard.tell_group(group, message)
        if elsewhere:
            pulse.tell_others(group, message)
    except Exception:
        logger.exception("A push to %s failed", group)
