"""Clearing away what nobody will come back for."""

import time
from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games import registry
from games.actions import rooms
from games.actions.locks import announce
from games.engine.table import Phase
from games.limits import quotas
from games.models import FormReceipt, Person, Room, Tally

STALE_LOBBY = timedelta(days=14)
UNUSED_GUEST = timedelta(days=30)
RECEIPT_LIFE = timedelta(days=1)
EVERY_SECONDS = 600
BATCH = 500
"""The most rows of a kind at one sweep, so that no move waits long for SQLite's one lock."""

_last_sweep = time.monotonic()


def sweep_if_due() -> None:
    global _last_sweep
    if time.monotonic() - _last_sweep >= EVERY_SECONDS:
        _last_sweep = time.monotonic()
        sweep()


def sweep() -> None:
    for clear_away in registry.sweeps:
        clear_away()
    now = timezone.now()
    casual = Room.objects.filter(table=None)
    _delete(casual.filter(phase=Phase.LOBBY, created_at__lt=now - STALE_LOBBY, presences=None))
    _delete(_unused_guests().filter(created_at__lt=now - UNUSED_GUEST))
    _delete(Session.objects.filter(expire_date__lt=now))
    FormReceipt.objects.filter(created_at__lt=now - RECEIPT_LIFE).delete()
    Tally.objects.filter(expires_at__lt=now).delete()
    overlong = casual.filter(last_event__gte=quotas.scaled(quotas.EVENTS_IN_A_ROOM))
    with transaction.atomic():
        for room in overlong.exclude(phase=Phase.FINISHED).select_for_update(of=["self"]):
            rooms.stop(room)
            announce(room.pk)


def _unused_guests() -> QuerySet[Person]:
    """Those to whom no row of any app refers."""
    guests = Person.objects.filter(username=None, is_instructor=False)
    for relation in Person._meta.related_objects:
        rows = relation.field.model._base_manager.filter(**{relation.field.name: OuterRef("pk")})
        guests = guests.filter(~Exists(rows))
    return guests


def _delete(rows: QuerySet[Any]) -> None:
    if batch := list(rows.values_list("pk", flat=True)[:BATCH]):
        with transaction.atomic():
            rows.filter(pk__in=batch).delete()
