"""The time zones that a course, a game or a reader may choose."""

from functools import cache
from zoneinfo import ZoneInfo, available_timezones


@cache
def _names() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def zone_called(name: str) -> ZoneInfo | None:
    return ZoneInfo(name) if name in _names() else None


def zone_choices() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in sorted(_names())]
