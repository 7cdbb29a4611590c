"""What the daily puzzle adds to other pages."""

from collections.abc import Iterator

from django.template.defaultfilters import pluralize
from django.urls import reverse

from games.daily.models import entries_in
from games.daily.results import Record
from games.models import Person, Room, Seat
from games.play.next_steps import NextStep
from games.play.reminders import Reminder


def next_step(room: Room, seat: Seat) -> NextStep | None:
    entry = entries_in(room).first()
    return NextStep("See your result", entry.get_absolute_url()) if entry else None


def caption(room: Room) -> str:
    entry = entries_in(room).first()
    return f"Daily puzzle · Par {entry.par}" if entry else ""


def reminders(person: Person) -> Iterator[Reminder]:
    record = Record(person)
    streak = f"{record.streak}-day streak" if record.streak else "Start a streak"
    left = sum(not offer.result for offer in record.offers)
    if record.left_over:
        action = "Finish yesterday's puzzle"
    elif any(offer.entry and not offer.result for offer in record.offers):
        action = "Carry on with today's puzzle"
    elif left == len(record.offers):
        action = f"Play today's puzzle{pluralize(left)}"
    elif left:
        action = "Play today's other puzzle"
    else:
        return
    yield Reminder(action, streak, reverse("daily"), optional=True)
