"""Instants and spans in words, for a reader who may live far from the game's zone."""

from datetime import datetime, timedelta, tzinfo

from django.utils.dateformat import format as format_date

from games.engine.wording import counted


def readings(instant: datetime, own: tzinfo, games: tzinfo, now: datetime) -> tuple[str, str]:
    """The instant by the reader's clock, and by the game's if that differs."""
    mine, theirs = instant.astimezone(own), instant.astimezone(games)
    year = "" if mine.year == now.astimezone(own).year else " Y"
    first = f"{format_date(mine, f'D j M{year}, H:i')} {mine.tzname()}"
    if mine.utcoffset() == theirs.utcoffset():
        return first, ""
    day = "" if mine.date() == theirs.date() else "D "
    return first, f"{format_date(theirs, f'{day}H:i')} game time"


def span_in_words(span: timedelta) -> str:
    """Rounded down, so that nobody is told that they have longer than they do."""
    hours, minutes = divmod(max(span, timedelta()) // timedelta(minutes=1), 60)
    days, hours = divmod(hours, 24)
    parts = [(days, "day"), (hours, "hour"), (0 if days else minutes, "minute")]
    words = [counted(count, unit) for count, unit in parts if count]
    return " ".join(words) or "under a minute"
