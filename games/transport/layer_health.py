"""Whether the channel layer is passing messages on, as `channel_layer` has found by sending
itself a pulse."""

import logging
import time
from dataclasses import dataclass

logger = logging.getLogger(__name__)

INTERVAL = 0.5
"""Seconds between pulses."""
PATIENCE = 3.0
"""Seconds after which the layer is given up for down."""


@dataclass
class _Health:
    heard_at: float | None = None
    refused: bool = False


_health = _Health()


def is_steady() -> bool:
    return _silence() < 2 * INTERVAL + 0.25


def is_down() -> bool:
    return _health.refused and not is_steady()


def is_heard() -> bool:
    """More patient than `is_steady`, since a busy process is not a sick one."""
    return _silence() < PATIENCE and not is_down()


def _silence() -> float:
    if _health.heard_at is None:
        return PATIENCE if _health.refused else 0
    return time.monotonic() - _health.heard_at


def note_refusal(error: Exception) -> None:
    if not _health.refused:
        logger.error("The channel layer is down: %r", error)
    _health.refused = True


def note_pulse() -> None:
    if _health.refused:
        logger.warning("The channel layer is back")
    _health.heard_at, _health.refused = time.monotonic(), False
