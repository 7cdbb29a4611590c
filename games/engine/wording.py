from collections.abc import Iterable
from math import ceil


def in_series(items: Iterable[object]) -> str:
    """Such as `a, b and c`. Empty for no items."""
    words = [str(item) for item in items]
    return " and ".join([", ".join(words[:-1]), words[-1]] if len(words) > 1 else words)


def counted(count: int, unit: str) -> str:
    return f"{count} {unit}{'s' * (count != 1)}"


def duration(seconds: float, minutes_from: int = 60) -> str:
    """In one unit, rounded up, so that whoever waits that long has waited enough."""
    if seconds > 90 * 60:
        return counted(ceil(seconds / 3600), "hour")
    size, unit = (1, "second") if seconds < minutes_from else (60, "minute")
    return counted(ceil(seconds / size), unit)
