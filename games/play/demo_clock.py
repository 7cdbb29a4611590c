from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta, tzinfo
from unittest.mock import patch

from django.utils import timezone


class Clock:
    """A clock that is set by hand, so that weeks can be played in seconds."""

    def __init__(self) -> None:
        self.present = self._reading = timezone.now()

    def now(self, tz: tzinfo) -> datetime:
        return self._reading.astimezone(tz)

    def __instancecheck__(self, value: object) -> bool:
        """It stands in for the class `datetime`, of which every template asks this."""
        return isinstance(value, datetime)

    def set(self, reading: datetime) -> None:
        self._reading = reading

    def go_back(self, days: float) -> None:
        """To so long before the present."""
        self.set(self.present - timedelta(days))

    def advance(self, step: timedelta) -> None:
        self._reading += step

    @contextmanager
    def governing(self) -> Iterator[None]:
        """Have `timezone.now` read this clock, in every thread: so never in a running server."""
        # Models hold that function itself as a default, so what it calls is replaced instead.
        with patch.object(timezone, "datetime", self):
            yield
