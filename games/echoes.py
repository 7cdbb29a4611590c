"""Calling another process through the channel layer. `games.pulse` answers."""

import asyncio
import uuid
from contextlib import suppress

from channels.layers import get_channel_layer

from games import pulse

RESEND_SECONDS = 0.05


async def from_process(process: uuid.UUID, seconds: float) -> bool:
    layer = get_channel_layer()
    with suppress(Exception):
        async with asyncio.timeout(seconds):
            channel = await layer.new_channel()
            answer = asyncio.create_task(layer.receive(channel))
            try:
                # Redis drops what is published before the subscription has reached it.
                while not answer.done():
                    call = {"type": "call", "from": channel}
                    await layer.group_send(pulse.group_of(process), call)
                    await asyncio.wait([answer], timeout=RESEND_SECONDS)
                return bool(answer.result())
            finally:
                answer.cancel()
    return False
