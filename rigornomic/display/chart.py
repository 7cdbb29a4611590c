"""A tracker over time, as the lines of `rigornomic/trackers/standings.html`."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from django.db.models import F, Max, Min, QuerySet

from rigornomic.law.scores import Standing
from rigornomic.models.citizens import Citizen
from rigornomic.models.standings import Movement
from rigornomic.text.numbers import written

WIDTH, HEIGHT = 300, 150
SLICES = 40
"""A line keeps its last value in each slice of the log, so it is as small after years of play."""
MOST_LINES = 12
LEADERS = 3
"""Twelve colours cannot be told apart. These and the reader are picked out, and each row of the
standings has its own line by itself."""


@dataclass(frozen=True)
class Line:
    path: str
    pen: int
    """From 1 for one that is picked out, or else 0."""


@dataclass(frozen=True)
class Chart:
    lines: dict[Citizen, Line]
    low: str
    high: str
    began: datetime
    ended: datetime


def draw(
    standings: Sequence[Standing],
    reader: Citizen | None,
    moved: QuerySet[Movement],
    began: datetime,
    ended: datetime,
) -> Chart | None:
    """`standings` are those at the end. There is no chart until something has moved."""
    shown = [row for at, row in enumerate(standings) if at < MOST_LINES or row.citizen == reader]
    steps = _steps(moved.filter(citizen__in=[row.citizen for row in shown]), began)
    if not steps:
        return None
    series = {
        row.citizen: steps.get(row.citizen.pk, [(began, Decimal(row.value))]) for row in shown
    }
    values = [value for points in series.values() for _, value in points]
    low, high = min(values), max(values)

    def x(at: datetime) -> int:
        return round(WIDTH * ((at - began) / (ended - began))) if at < ended else WIDTH

    def y(value: Decimal) -> int:
        return round(HEIGHT * (high - value) / (high - low)) if high > low else HEIGHT

    lines = {}
    for rank, (citizen, points) in enumerate(series.items(), 1):
        turns = "".join(f"H{x(at)}V{y(value)}" for at, value in points[1:])
        pen = rank if rank <= LEADERS else LEADERS + 1 if citizen == reader else 0
        lines[citizen] = Line(f"M0 {y(points[0][1])}{turns}H{WIDTH}", pen)
    return Chart(lines, written(low), written(high), began, ended)


def _steps(moved: QuerySet[Movement], began: datetime) -> dict[int, list[tuple[datetime, Decimal]]]:
    ends = moved.aggregate(first=Min("entry_number"), last=Max("entry_number"))
    if ends["first"] is None:
        return {}
    size = (ends["last"] - ends["first"]) // SLICES + 1
    slices = moved.values("citizen", slice=F("entry_number") / size)
    firsts = moved.values("citizen").annotate(chosen=Min("pk")).values("chosen")
    lasts = slices.annotate(chosen=Max("pk")).values("chosen")
    starts = Movement.objects.filter(pk__in=firsts).values_list("citizen", "before")
    steps = {citizen: [(began, Decimal(before))] for citizen, before in starts}
    kept = Movement.objects.filter(pk__in=lasts).order_by("pk")
    for citizen, at, after in kept.values_list("citizen", "at", "after"):
        steps.setdefault(citizen, []).append((at, Decimal(after)))
    return steps
