"""A line of "Waiting for you", on the front page."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Reminder:
    action: str
    """What to do, such as "Vote on Proposal 301"."""
    place: str
    """The game or course that asks."""
    url: str
    due: datetime | None = None
    optional: bool = False
    """Nobody is kept waiting, so it comes after the rest."""
