"""Dropping a socket that does not read, whose pushes daphne would otherwise keep without limit."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

from autobahn.exception import Disconnected

LONGEST_BACKLOG = 256 * 1024
"""Characters that may wait for a socket, once the system's own buffers for it are full."""

Send = Callable[[dict[str, Any]], Awaitable[None]]


class Backlog:
    """A producer in Twisted's sense: the transport says when it is choked, and when it is clear."""

    def __init__(self, send: Send, protocol: Any) -> None:
        self._send, self._protocol = send, protocol
        self._waiting: int | None = None
        # The HTTP request from which the socket was upgraded is still registered.
        protocol.transport.unregisterProducer()
        protocol.transport.registerProducer(self, streaming=True)

    async def send(self, message: dict[str, Any]) -> None:
        if self._waiting is not None:
            self._waiting += len(message.get("text") or "")
            if self._waiting > LONGEST_BACKLOG:
                self._protocol.dropConnection(abort=True)
                return
        # Once either end has begun to close, and before the consumer has been told.
        with suppress(Disconnected):
            await self._send(message)

    def pauseProducing(self) -> None:
        self._waiting = self._waiting or 0

    def resumeProducing(self) -> None:
        self._waiting = None

    stopProducing = resumeProducing


def bounded(send: Send) -> Send:
    """ASGI has no word for a full buffer, but daphne's `send` is bound to its protocol."""
    return Backlog(send, send.args[0]).send if isinstance(send, partial) else send
