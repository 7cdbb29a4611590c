"""Knowing when play was impossible, so that nobody loses on time to an outage.

A process stamps its heartbeat only while it can store moves and pass them on. So whatever has
failed, an outage looks the same here: every heartbeat is old.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, F, Max, OuterRef, QuerySet
from django.db.models.functions import Least
from django.utils import timezone

from games.engine.table import Phase
from games.models import Heartbeat, Hour, Presence, Room, Seat
from games.models.presence import THIS_PROCESS

TICK = timedelta(seconds=1)
OUTAGE = 3 * TICK
RECONNECTING = timedelta(seconds=10)
"""The least that an outage leaves on a clock, for the pages to find their server again."""
CLASS_DISMISSED = timedelta(minutes=30)
"""After an outage this long the class has gone, and its hour is not made longer."""


def beat() -> None:
    with transaction.atomic():
        # The time is read under the lock, or a write that had waited would stamp the past.
        _settle()
        Heartbeat(process=THIS_PROCESS, at=timezone.now()).save()


def give_back_downtime() -> None:
    """Bring the clocks up to date with any outage. Call it before enforcing a deadline."""
    if Heartbeat.objects.filter(at__lte=timezone.now() - OUTAGE).exists():
        with transaction.atomic():
            _settle()


def hold() -> None:
    """Keep the clocks standing through an outage in which the database can still be updated.

    Pages are not told each time, which would redraw every table every few seconds.
    """
    with transaction.atomic():
        _settle(show=False)


def show_clocks() -> None:
    """Have every table with a clock redrawn: `games.sockets.resync` pushes a room that is ahead."""
    _timed().update(version=F("version") + 1)


def _timed() -> QuerySet[Room]:
    return Room.objects.filter(deadline__isnull=False).exclude(phase=Phase.DEALING)


def _settle(show: bool = True) -> None:
    # Processes that wake together queue here, and all but the first then find no silence.
    beats = list(Heartbeat.objects.select_for_update().order_by("process"))
    now = timezone.now()
    if all(now - beat.at < OUTAGE for beat in beats):
        return
    # Asked afresh, for a process that began while this one waited for the lock.
    latest = Heartbeat.objects.aggregate(at=Max("at"))["at"]
    if now - latest < OUTAGE:
        _wait_for_the_stranded(now)
        return
    _give_back(latest, now)
    if show:
        show_clocks()


def _give_back(since: datetime, now: datetime) -> None:
    silence = now - since
    if silence < CLASS_DISMISSED:
        hours = Hour.objects.filter(stage=Hour.Stage.RUNNING, paused_at=None, ends_at__gt=since)
        hours.update(ends_at=F("ends_at") + silence)
    _timed().update(deadline=F("deadline") + silence)
    _timed().filter(deadline__range=(now, now + RECONNECTING)).update(deadline=now + RECONNECTING)
    # A paused table's waits get the whole pause back when it resumes, outage included.
    gathering = Room.objects.filter(gathering_until__gt=since, paused_at=None)
    gathering.update(gathering_until=F("gathering_until") + silence + RECONNECTING)
    waits = Seat.objects.filter(waited_since__isnull=False, room__paused_at__isnull=True)
    waits.update(waited_since=Least(F("waited_since") + silence, now))
    # No process is presumed dead for an outage that they all shared.
    Heartbeat.objects.update(at=F("at") + silence)


def _wait_for_the_stranded(now: datetime) -> None:
    """No clock runs out on a player whose only sockets are on a process that has gone silent."""
    silent = Heartbeat.objects.filter(at__lte=now - OUTAGE).values("process")
    sockets = Presence.objects.filter(room=OuterRef("room"), person=OuterRef("person"))
    stranded = Seat.objects.filter(
        Exists(sockets.filter(process__in=silent)),
        ~Exists(sockets.exclude(process__in=silent)),
        waited_since__isnull=False,
    )
    short = _timed().filter(pk__in=stranded.values("room"), deadline__lt=now + RECONNECTING)
    short.update(deadline=now + RECONNECTING + OUTAGE, version=F("version") + 1)
