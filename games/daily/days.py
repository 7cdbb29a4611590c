"""The server's days, and runs of them."""

from collections.abc import Collection
from datetime import UTC, date, datetime, time, timedelta

from django.conf import settings
from django.utils import timezone

DAY = timedelta(days=1)


def today() -> date:
    return timezone.localdate(timezone=settings.DAILY_ZONE)


def end_of(day: date) -> datetime:
    """In UTC, since the difference of two times in one zone ignores a change of the clocks."""
    return datetime.combine(day + DAY, time(), settings.DAILY_ZONE).astimezone(UTC)


def last_moment(day: date) -> datetime:
    """A puzzle that was begun on its day can be finished until the next has ended."""
    return end_of(day + DAY)


def streak(solved: Collection[date], begun: Collection[date], day: date) -> int:
    """The days in a row up to this one. A day that can still be saved breaks no run, and that
    includes yesterday if it is among those `begun` and not finished."""
    count, first = 0, day
    while day in solved or day == first or (day == first - DAY and day in begun):
        count += day in solved
        day -= DAY
    return count


def best_streak(solved: Collection[date]) -> int:
    return max((streak(solved, (), day) for day in solved if day + DAY not in solved), default=0)
