"""When each computer player is next asked what it will do."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from games.background import jobs
from games.engine.table import Phase
from games.models import Room, Seat
from games.registry import plugin_of

JOB = "computer"

PAUSE = timedelta(seconds=0.5)
READING_PAUSE = timedelta(seconds=2.5)
"""Before it moves on from something that a person has yet to take in."""
CHALLENGE_PAUSE = timedelta(seconds=6)
"""Before it acts out of turn, so that people get their chance first."""


class Cue(NamedTuple):
    """A job's key: ask this seat about the room as it stood after this event."""

    room_id: int
    event: int
    seat: int
    failures: int = 0

    @classmethod
    def read(cls, key: str) -> "Cue":
        return cls(*map(int, key.split()))

    @property
    def token(self) -> str:
        """No form's token has this shape, so a person cannot use it up."""
        return f"computer-{self.seat}-{self.event}"

    def give(self, pause: timedelta) -> None:
        jobs.enqueue(JOB, " ".join(map(str, self)), run_at=timezone.now() + pause)


def cue_computers(room: Room) -> None:
    """The caller holds the lock, so an event and its cues are stored together or not at all."""
    if not room.computers or room.phase in (Phase.DEALING, Phase.FINISHED):
        return
    actor = plugin_of(room).rows(room).values_list("seat", flat=True).last()
    for seat in room.computers:
        Cue(room.pk, room.last_event, seat.number).give(_pause(room, seat, actor))


def _pause(room: Room, seat: Seat, actor: int | None) -> timedelta:
    if not seat.waited_since:
        return CHALLENGE_PAUSE
    onlookers = [each for each in room.people if each.number != actor]
    return READING_PAUSE if onlookers and room.phase == Phase.MOVING else PAUSE
