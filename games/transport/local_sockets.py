"""This process's open sockets, by group.

A socket has no channel of its own, so a message reaches it from this process without the channel
layer. `channel_layer` brings the messages of other processes, once for a whole group.
"""

import asyncio
from collections import defaultdict
from typing import Any, Protocol

from games.models import Presence

Message = dict[str, Any]


class Socket(Protocol):
    presence: Presence | None
    heard: int

    def hear(self, message: Message) -> None: ...


CROWD = 1000

_groups: defaultdict[str, set[Socket]] = defaultdict(set)
_sockets: set[Socket] = set()
_loop: asyncio.AbstractEventLoop


def join(socket: Socket, group: str) -> None:
    global _loop
    _loop = asyncio.get_running_loop()
    _groups[group].add(socket)
    _sockets.add(socket)


def leave(socket: Socket, group: str) -> None:
    _sockets.discard(socket)
    _groups[group].discard(socket)
    if not _groups[group]:
        del _groups[group]


def is_open(group: str) -> bool:
    return group in _groups


def sockets() -> set[Socket]:
    return _sockets.copy()


def rest_between_rounds(seconds: float) -> float:
    """A round that looks at every socket comes less often in a crowd, and so costs no more."""
    return seconds * max(1, len(_sockets) / CROWD)


def tell_group(group: str, message: Message) -> None:
    """From any thread."""
    if is_open(group):
        _loop.call_soon_threadsafe(_hand_over, group, message)


def tell(socket: Socket, message: Message) -> None:
    """From any thread."""
    _loop.call_soon_threadsafe(socket.hear, message)


def _hand_over(group: str, message: Message) -> None:
    for socket in _groups.get(group, ()):
        socket.hear(message)
