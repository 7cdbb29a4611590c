"""Sending a room's live region to the sockets that are open on it, and signals to other pages."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.contrib.auth.models import AnonymousUser
from django.db import transaction

from games.live.rendering import LiveRoom
from games.models import Room, ladder_table
from games.models.presence import THIS_PROCESS
from games.models.rooms import room_with_id
from games.transport import channel_layer, local_sockets

logger = logging.getLogger(__name__)


_pushed: ContextVar[dict[int, LiveRoom]] = ContextVar("pushed")
_put_off: ContextVar[set[int] | None] = ContextVar("put off", default=None)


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


def nudge_board(course_id: int) -> None:
    """A signal for a routine change, such as a move. A large class's board gathers these up."""
    transaction.on_commit(lambda: send(board_group(course_id), {"type": "nudge"}))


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
    if table := ladder_table(room):
        nudge_board(table.hour.course_id)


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
        local_sockets.tell_group(group, message)
        if elsewhere:
            channel_layer.tell_others(group, message)
    except Exception:
        logger.exception("A push to %s failed", group)
