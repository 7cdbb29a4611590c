"""This process's one channel in the layer, and whether the layer is passing messages on.

Each process sends itself numbered messages through the layer. Silence means an outage, and a
gap in the numbers means that pushes were lost too.
"""

import asyncio
import logging
import time
import uuid
from collections.abc import Awaitable
from dataclasses import dataclass
from itertools import count
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.conf import settings

from games import switchboard
from games.models.presence import THIS_PROCESS
from games.switchboard import Message

logger = logging.getLogger(__name__)

EVERY_PROCESS = "processes"
CHANNEL = f"inbox.{THIS_PROCESS.hex}"
INTERVAL = 0.5
PATIENCE = 3.0
"""Seconds after which the layer is given up for down."""


@dataclass
class _Pulse:
    loop: asyncio.AbstractEventLoop | None = None
    """None outside a server."""
    heard_at: float | None = None
    refused: bool = False
    dropped: bool = False
    """Other processes have not been told of something."""


_pulse = _Pulse()


def group_of(process: uuid.UUID) -> str:
    return f"process.{process.hex}"


def is_steady() -> bool:
    return _silence() < 2 * INTERVAL + 0.25


def is_down() -> bool:
    return _pulse.refused and not is_steady()


def is_heard() -> bool:
    """More patient than `is_steady`, since a busy process is not a sick one."""
    return _silence() < PATIENCE and not is_down()


def note_loss() -> None:
    """Have every process's signal pages fetch again, as soon as they can be told."""
    _pulse.dropped = True


async def subscribe(group: str) -> None:
    shared = settings.REDIS_URL and _pulse.loop
    if shared and not await _succeeds(get_channel_layer().group_add(group, CHANNEL)):
        raise ConnectionError("The channel layer is down")


async def unsubscribe(group: str) -> None:
    """Unless another of this process's sockets is in the group."""
    if settings.REDIS_URL and _pulse.loop and not switchboard.is_open(group):
        await _succeeds(get_channel_layer().group_discard(group, CHANNEL))


def tell_others(group: str, message: Message) -> None:
    """Send to a group's sockets in other processes, from any thread. A server does not wait."""
    if not settings.REDIS_URL:
        return
    parcel = {"type": "parcel", "from": CHANNEL, "group": group, "message": message}
    if _pulse.loop:
        asyncio.run_coroutine_threadsafe(_publish(group, parcel), _pulse.loop)
    else:
        async_to_sync(get_channel_layer().group_send)(group, parcel)


async def keep() -> None:
    """Runs for the life of the server."""
    _pulse.loop, layer = asyncio.get_running_loop(), get_channel_layer()
    # Listening comes first, since it makes the channel.
    await asyncio.gather(_listen(layer), _speak(layer))


def _silence() -> float:
    if _pulse.heard_at is None:
        return PATIENCE if _pulse.refused else 0
    return time.monotonic() - _pulse.heard_at


def _note_refusal(error: Exception) -> None:
    if not _pulse.refused:
        logger.error("The channel layer is down: %r", error)
    _pulse.refused = True


async def _succeeds(call: Awaitable[None]) -> bool:
    try:
        async with asyncio.timeout(PATIENCE):
            await call
    except Exception as error:
        _note_refusal(error)
        return False
    return True


async def _publish(group: str, message: Message) -> None:
    if is_down() or not await _succeeds(get_channel_layer().group_send(group, message)):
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
        await asyncio.sleep(INTERVAL)


async def _listen(layer: Any) -> None:
    last = 0
    while True:
        try:
            match await layer.receive(CHANNEL):
                case {"type": "parcel", "from": sender} as parcel if sender != CHANNEL:
                    switchboard.tell_group(parcel["group"], parcel["message"])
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
            _note_refusal(error)
            await asyncio.sleep(INTERVAL)


async def _note_pulse() -> None:
    if _pulse.refused:
        logger.warning("The channel layer is back")
    _pulse.heard_at, _pulse.refused = time.monotonic(), False
    if _pulse.dropped:
        _pulse.dropped = False
        await _publish(EVERY_PROCESS, {"type": "loss"})


def _own_up_to_loss() -> None:
    for socket in switchboard.sockets():
        socket.hear({"type": "messages.lost"})
