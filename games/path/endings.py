"""The way back to the path from a level's game."""

from django.urls import reverse

from games.engine.table import Outcome
from games.models import Room, Seat
from games.path.models import Climb
from games.play.next_steps import NextStep


def next_step(room: Room, seat: Seat) -> NextStep | None:
    theirs = Climb.objects.filter(room=room, person=seat.person_id)
    if not room.coached or (climb := theirs.first()) is None:
        return None
    label = "Finish the level" if seat.outcome == Outcome.WON else "Try the level again"
    return NextStep(label, reverse("path_level", args=[climb.track, climb.level]))
