"""The loops in every server process that keep time, and fire deadlines with nobody online.

Each has its own thread, so that slow work is never mistaken for an outage, and nothing that
fails in one step keeps the next from running.
"""

import asyncio
import logging
import threading
import time
from collections.abc import Callable, Iterable

from django.db import close_old_connections

from games import registry
from games.actions import presence
from games.background import jobs
from games.db import availability
from games.play import outage_credit
from games.sockets import resync
from games.transport import channel_layer, layer_health, local_sockets

logger = logging.getLogger(__name__)

Step = Callable[[], None]

_running: set[asyncio.Task[None]] = set()  # The event loop holds only weak references.


def start() -> None:
    jobs.start()
    _running.add(asyncio.get_event_loop().create_task(channel_layer.keep()))
    rounds = [(Pacemaker().beat, False), (_do_chores, False), (_catch_up_sockets, True)]
    for each in rounds:
        threading.Thread(target=_repeat, args=each, name="ticker", daemon=True).start()


class Pacemaker:
    """Stamps the heartbeat, but only while moves can be stored and passed on."""

    def __init__(self) -> None:
        self._last = time.monotonic()

    def beat(self) -> None:
        if not availability.check_reachable():
            return
        if availability.has_room() and layer_health.is_steady():
            outage_credit.beat()
            if (gap := time.monotonic() - self._last) >= outage_credit.OUTAGE.total_seconds():
                logger.warning("Play resumes after an outage of %.0f s", gap)
                outage_credit.show_clocks()
                channel_layer.note_loss()
            self._last = time.monotonic()
        else:
            outage_credit.hold()
        jobs.tick()


def _do_chores() -> None:
    _attempt(step for step in [_sweep, *registry.deadlines] if not availability.is_down())


def _catch_up_sockets() -> None:
    if not availability.is_down():
        resync.catch_up()


def _sweep() -> None:
    # First, or after an outage the quickest process would take all the others for dead.
    outage_credit.give_back_downtime()
    if presence.sweep():
        # The dead process may have stored a change and not lived to tell of it.
        channel_layer.note_loss()


def _attempt(steps: Iterable[Step]) -> None:
    for step in steps:
        try:
            step()
        except Exception as error:
            logger.exception("A tick failed")
            if isinstance(error, availability.FAULTS):
                availability.note_fault()


def _repeat(step: Step, of_sockets: bool) -> None:
    seconds = outage_credit.TICK.total_seconds()
    while True:
        _attempt([step, close_old_connections])
        time.sleep(local_sockets.rest_between_rounds(seconds) if of_sockets else seconds)
