"""The latest state of each table that this process has folded, so that a move need not begin
again from the deal. Events are only appended, so a kept state can be behind, but never wrong."""

import threading
from collections import OrderedDict
from collections.abc import Hashable
from typing import Any, NamedTuple

from django.db import transaction

from games.models import Room

ROOMS = 2000


class Fold(NamedTuple):
    last_event: int
    state: Any


_kept: OrderedDict[Hashable, Fold] = OrderedDict()
_lock = threading.Lock()


def _key(room: Room) -> Hashable:
    # Erasing a student alone rewrites events, and it renames their seat as it does so.
    return room.pk, room.code, room.created_at, *(seat.name for seat in room.all_seats)


def recall(room: Room) -> Fold | None:
    """A fold from which the room, as it was read, can be reached."""
    fold = _kept.get(_key(room))
    return fold if fold and fold.last_event <= room.last_event else None


def keep(room: Room, last_event: int, state: Any) -> None:
    """Keep the state after one of the room's events, once that is known to be committed."""
    key, fold = _key(room), Fold(last_event, state)

    def store() -> None:
        with _lock:
            if key not in _kept or _kept[key].last_event < fold.last_event:
                _kept[key] = fold
            _kept.move_to_end(key)
            if len(_kept) > ROOMS:
                _kept.popitem(last=False)

    # A lobby's options can still change.
    if not room.in_lobby:
        transaction.on_commit(store)
