"""A citizen's deadlines as an iCalendar feed (RFC 5545)."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from uuid import NAMESPACE_URL, uuid5

from icalendar import Calendar, Event

from rigornomic.law.needs import Need
from rigornomic.models.games import Game

REFRESH = timedelta(hours=1)


def feed(game: Game, needs: list[Need], link: Callable[[str], str]) -> bytes:
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Moothall//Rigornomic//EN")
    for name in ("name", "x-wr-calname"):
        calendar.add(name, _printable(game.name))
    calendar.add("refresh-interval", REFRESH, parameters={"VALUE": "DURATION"})
    for uid, need in {_uid(game, need): need for need in needs}.items():
        if need.due:
            url = link(need.subject.get_absolute_url())
            calendar.add_component(_event(game, need, need.due, uid, url))
    return bytes(calendar.to_ical())


def _uid(game: Game, need: Need) -> str:
    """Without the deadline, so that an amendment moves the event and does not add another."""
    subject = need.subject
    name = f"{game.code}/{need.citizen_id}/{subject.kind}/{subject.pk}/{need.what}"
    return str(uuid5(NAMESPACE_URL, name))


def _event(game: Game, need: Need, due: datetime, uid: str, url: str) -> Event:
    """It ends at the deadline, so one at midnight shows on the last day for acting."""
    length = min(timedelta(minutes=30), game.calendar.workshop_day or timedelta.max)
    penalty = f"If you do not, {need.penalty}. " if need.penalty else ""
    event = Event()
    event.add("uid", uid)
    event.add("dtstamp", (game.last_entry_at or game.founded_at).astimezone(UTC))
    event.add("dtstart", due.astimezone(UTC) - length)
    event.add("dtend", due.astimezone(UTC))
    event.add("summary", _printable(f"{need.what} ({game.name})"))
    event.add("description", f"The deadline is the end of this event. {penalty}{url}")
    event.add("url", url)
    event.add("transp", "TRANSPARENT")
    return event


def _printable(text: str) -> str:
    return "".join(each if each.isprintable() else " " for each in text)
