"""This process's one channel in the layer, by which it tells and hears the other processes.

Each process sends itself numbered messages through the layer. Silence means an outage, and a
gap in the numbers means that pushes were lost too.
"""

import asyncio
import uuid
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.conf import settings

from games.models.presence import THIS_PROCESS
from games.transport import layer_health, local_sockets
from games.transport.local_sockets import Message

EVERY_PROCESS = "processes"
CHANNEL = f"inbox.{THIS_PROCESS.hex}"
RESEND_SECONDS = 0.05


@dataclass
class _Relay:
    loop: asyncio.AbstractEventLoop | None = None
    """None outside a server."""
    dropped: bool = False
    """Other processes have not been told of something."""


_relay = _Relay()


def group_of(process: uuid.UUID) -> str:
    return f"process.{process.hex}"


def note_loss() -> None:
    """Have every process's signal pages fetch again, as soon as they can be told."""
    _relay.dropped = True


async def subscribe(group: str) -> None:
    shared = settings.REDIS_URL and _relay.loop
    if shared and not await _succeeds(get_channel_layer().group_add(group, CHANNEL)):
        raise ConnectionError("The channel layer is down")


async def unsubscribe(group: str) -> None:
    """Unless another of this process's sockets is in the group."""
    if settings.REDIS_URL and _relay.loop and not local_sockets.is_open(group):
        await _succeeds(get_channel_layer().group_discard(group, CHANNEL))


def tell_others(group: str, message: Message) -> None:
    """Send to a group's sockets in other processes, from any thread. A server does not wait."""
    if not settings.REDIS_URL:
        return
    parcel = {"type": "parcel", "from": CHANNEL, "group": group, "message": message}
    if _relay.loop:
        asyncio.run_coroutine_threadsafe(_publish(group, parcel), _relay.loop)
    else:
        async_to_sync(get_channel_layer().group_send)(group, parcel)


async def can_reach(process: uuid.UUID, seconds: float) -> bool:
    """Call another process, and wait so long for its echo."""
    layer = get_channel_layer()
    with suppress(Exception):
        async with asyncio.timeout(seconds):
            channel = await layer.new_channel()
            answer = asyncio.create_task(layer.receive(channel))
            try:
                # Redis drops what is published before the subscription has reached it.
                while not answer.done():
                    call = {"type": "call", "from": channel}
                    await layer.group_send(group_of(process), call)
                    await asyncio.wait([answer], timeout=RESEND_SECONDS)
                return bool(answer.result())
            finally:
                answer.cancel()
    return False


async def keep() -> None:
    """Runs for the life of the server."""
    _relay.loop, layer = asyncio.get_running_loop(), get_channel_layer()
    # Listening comes first, since it makes the channel.
    await asyncio.gather(_listen(layer), _speak(layer))


async def _succeeds(call: Awaitable[None]) -> bool:
    try:
        async with asyncio.timeout(layer_health.PATIENCE):
            await call
    except Exception as error:
        layer_health.note_refusal(error)
        return False
    return True


async def _publish(group: str, message: Message) -> None:
    if layer_health.is_down() or not await _succeeds(
        get_channel_layer().group_send(group, message)
    ):
        note_loss()


async def _speak(layer: Any) -> None:
    own = group_of(THIS_PROCESS)

    async def beat(number: int) -> None:
        # Each time, since the in-memory layer lets a membership expire.
        for group in (EVERY_PROCESS, own):
            await layer.group_add(group, CHANNEL)
        await layer.group_send(own, {"type": "pulse", "number": number})

    for number in count(1):
        await _succeeds(beat(number))
        await asyncio.sleep(layer_health.INTERVAL)


async def _listen(layer: Any) -> None:
    last = 0
    while True:
        try:
            match await layer.receive(CHANNEL):
                case {"type": "parcel", "from": sender} as parcel if sender != CHANNEL:
                    local_sockets.tell_group(parcel["group"], parcel["message"])
                case {"type": "call", "from": caller}:
                    await layer.send(caller, {"type": "echo"})
                case {"type": "loss"}:
                    _own_up_to_loss()
                case {"type": "pulse", "number": number}:
                    last, expected = number, last + 1
                    if number != expected:
                        _own_up_to_loss()
                    await _note_pulse()
        except Exception as error:
            layer_health.note_refusal(error)
            await asyncio.sleep(layer_health.INTERVAL)


async def _note_pulse() -> None:
    layer_health.note_pulse()
    if _relay.dropped:
        _relay.dropped = False
        await _publish(EVERY_PROCESS, {"type": "loss"})


def _own_up_to_loss() -> None:
    for socket in local_sockets.sockets():
        socket.hear({"type": "messages.lost"})
