"""Catching up the sockets that have missed a push, however it came to be lost.

Each process compares what its sockets have heard with the database: one query a round.
"""

from collections import deque

from games.actions import presence
from games.live import pushes
from games.models import Presence
from games.models.presence import THIS_PROCESS
from games.transport import local_sockets

CONNECT_AGAIN = {"type": "connect.again"}

abandoned: deque[Presence] = deque()
"""The rows of sockets that ended while the database could not be told."""

_earlier: dict[int, int | None] = {}
"""By presence, its room's version a round ago. The push of a newer one may be on its way."""


def catch_up() -> None:
    global _earlier
    while abandoned:
        presence.depart(abandoned[0])
        abandoned.popleft()
    sockets = [(each, held) for each in local_sockets.sockets() if (held := each.presence)]
    if not sockets:
        return
    rows = Presence.objects.filter(process=THIS_PROCESS)
    earlier, _earlier = _earlier, dict(rows.values_list("pk", "room__version"))
    behind = set()
    for socket, held in sockets:
        if held.pk not in _earlier:
            # Another process took this one for dead, or the room has been closed.
            local_sockets.tell(socket, CONNECT_AGAIN)
        elif held.room_id and socket.heard < (earlier.get(held.pk) or 0):
            behind.add(held.room_id)
    for room_id in behind:
        pushes.push_room(room_id)
