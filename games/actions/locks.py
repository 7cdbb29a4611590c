from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games.db import compiled_queries
from games.engine.refusals import Illegal, Stale
from games.live import pushes
from games.models import Person, Room
from games.models.rooms import room_with_id

_NEXT_VERSION = f"UPDATE {Room._meta.db_table} SET version = version + 1 WHERE id = %s"
_locked = compiled_queries.by_id(
    lambda room_id: Room.objects.select_for_update().filter(pk=room_id)
)


def reread(room: Room) -> Room:
    return _open(room_with_id(room.pk))


def lock(room_id: int) -> Room:
    """Read a room afresh and hold it until the transaction ends."""
    return _open(_locked.first(room_id))


def _open(room: Room | None) -> Room:
    if room is None:
        raise Illegal("The host has closed this room.")
    return room


def announce(room_id: int) -> None:
    """Number a change to a room, and push the room once the change has been committed."""
    compiled_queries.write(next_version(room_id))
    transaction.on_commit(lambda: pushes.push_room(room_id), robust=True)


def next_version(room_id: int) -> compiled_queries.Write:
    """With no push, `games.sockets.resync` sends the change within two seconds."""
    return compiled_queries.Write(_NEXT_VERSION, [room_id])


def lock_person(person_id: int) -> None:
    """A person's row is the lock for what they do alone. Take it before any room's."""
    if Person.objects.select_for_update(no_key=True).filter(pk=person_id).first() is None:
        raise Stale("You have just signed in, in another tab. Reload the page.")


@contextmanager
def holding(person_id: int) -> Iterator[None]:
    with transaction.atomic():
        lock_person(person_id)
        yield


@contextmanager
def changing(room: Room) -> Iterator[Room]:
    """Lock a room for a short change. On SQLite this stops every other writer, so do not judge."""
    with transaction.atomic():
        yield lock(room.pk)
        announce(room.pk)
