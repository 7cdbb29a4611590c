from dataclasses import dataclass
from datetime import datetime

from rigornomic.models.games import Entity


@dataclass(frozen=True)
class Need:
    """Something that a citizen must or may do."""

    citizen_id: int
    subject: Entity
    what: str
    """As a command: "Accept CFJ #2 as its judge"."""
    due: datetime | None = None
    penalty: str = ""
    """What befalls them at the deadline, if anything: "you go dormant"."""
    optional: bool = False
    """Only on offer: nobody is waiting for it."""
