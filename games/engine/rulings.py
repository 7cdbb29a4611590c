"""The editions of our rulings. A room, an hour and a record each name the one that governs them,
so that a new ruling never changes an old result or grade."""

from enum import IntEnum

from games.engine.refusals import Malformed


class Rulings(IntEnum):
    FIRST = 1
    """Those of version 0.1.0."""
    FAIR_PLAY = 2
    """Adds the rulings on leaving a challenge or a run-off, and on empty draws."""


LATEST = max(Rulings)


def check_rulings(number: int) -> Rulings:
    if number not in set(Rulings):
        raise Malformed(f"The editions of the rulings are numbered from 1 to {LATEST}.")
    return Rulings(number)
