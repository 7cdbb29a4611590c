"""How every socket gets its messages, and outlasts a failure of the database or the layer."""

import asyncio
from typing import Any

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer

from games.db import availability
from games.models import Presence
from games.sockets import resync
from games.transport import channel_layer, layer_health, local_sockets
from games.transport.local_sockets import Message

OUTAGES = (*availability.FAULTS, ConnectionError)
CLOSE = {"type": "websocket.close"}
"""With no code of ours, after which the page connects again."""


class BaseConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    presence: Presence | None = None
    """Whoever removes the row sets this to none."""
    heard = 0
    """The newest version of its room that has reached this socket."""

    def __init__(self) -> None:
        super().__init__()
        self.joined: list[str] = []
        # Only the latest message of each type matters, so a slow socket's inbox cannot grow.
        self._inbox: dict[str, Message] = {}
        self._news = asyncio.Event()

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if layer_health.is_down() or availability.is_down():
            await send(CLOSE)
            return
        self.scope, self.base_send = scope, send
        try:
            await self.dispatch(await receive())
            await self._converse(receive)
        except* StopConsumer:
            pass
        except* OUTAGES:
            await send(CLOSE)
        finally:
            if self.presence:
                resync.abandoned.append(self.presence)
            for group in self.joined:
                local_sockets.leave(self, group)
            for group in self.joined:
                await channel_layer.unsubscribe(group)

    async def _converse(self, receive: Any) -> None:
        """Two tasks, so that a ping is answered while a message waits for the database."""
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._read_inbox())
            while True:
                await self.dispatch(await receive())

    async def _read_inbox(self) -> None:
        while await self._news.wait():
            self._news.clear()
            while self._inbox:
                await self.dispatch(self._inbox.pop(next(iter(self._inbox))))

    async def join(self, group: str) -> None:
        self.joined.append(group)
        local_sockets.join(self, group)
        await channel_layer.subscribe(group)

    def hear(self, message: Message) -> None:
        if (version := message.get("version", self.heard)) >= self.heard:
            self.heard, self._inbox[message["type"]] = version, message
            self._news.set()

    async def dispatch(self, message: Message) -> None:
        # Channels would first visit its shared thread, to tidy connections that the lanes tidy.
        await getattr(self, get_handler_name(message))(message)

    async def websocket_disconnect(self, message: Message) -> None:
        await self.disconnect(message["code"])
        raise StopConsumer

    async def messages_lost(self, message: Message) -> None:
        """The layer has dropped something. Rooms have versions, and `games.sockets.resync` sees to
        their sockets."""

    async def connect_again(self, message: Message) -> None:
        await self.close()
