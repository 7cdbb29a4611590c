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

from games import clock, jobs, pulse, registry, storage, stragglers, switchboard
from games.actions import presence

logger = logging.getLogger(__name__)

Step = Callable[[], None]

_running: set[asyncio.Task[None]] = set()  # The event loop holds only weak references.


def start() -> None:
    jobs.start()
    _running.add(asyncio.get_event_loop().create_task(pulse.keep()))
    rounds = [(Pacemaker().beat, False), (_do_chores, False), (_catch_up_sockets, True)]
    for each in rounds:
        threading.Thread(target=_repeat, args=each, name="ticker", daemon=True).start()


def tick() -> None:
    """One round in this thread, for a command or a test that has no server."""
    _attempt([clock.beat, jobs.tick, _do_chores])


class Pacemaker:
    """Stamps the heartbeat, but only while moves can be stored and passed on."""

    def __init__(self) -> None:
        self._last = time.monotonic()

    def beat(self) -> None:
        if not storage.check_reachable():
            return
        if storage.has_room() and pulse.is_steady():
            clock.beat()
            if (gap := time.monotonic() - self._last) >= clock.OUTAGE.total_seconds():
                logger.warning("Play resumes after an outage of %.0f s", gap)
                clock.show_clocks()
                pulse.note_loss()
            self._last = time.monotonic()
        else:
            clock.hold()
        jobs.tick()


def _do_chores() -> None:
    _attempt(step for step in [_sweep, *registry.deadlines] if not storage.is_down())


def _catch_up_sockets() -> None:
    if not storage.is_down():
        stragglers.catch_up()


def _sweep() -> None:
    # First, or after an outage the quickest process would take all the others for dead.
    clock.give_back_downtime()
    if presence.sweep():
        # The dead process may have stored a change and not lived to tell of it.
        pulse.note_loss()


def _attempt(steps: Iterable[Step]) -> None:
    for step in steps:
        try:
            step()
        except Exception as error:
            logger.exception("A tick failed")
            if isinstance(error, storage.FAULTS):
                storage.note_fault()


def _repeat(step: Step, of_sockets: bool) -> None:
    seconds = clock.TICK.total_seconds()
    while True:
        _attempt([step, close_old_connections])
        time.sleep(switchboard.rest_between_rounds(seconds) if of_sockets else seconds)
