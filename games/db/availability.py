"""Whether the database can be used."""

import secrets
import threading
from contextlib import closing

from django.contrib.sessions.models import Session
from django.db import InterfaceError, InternalError, OperationalError, connection, transaction
from django.utils import timezone

FAULTS = (OperationalError, InterfaceError, InternalError)
"""Down, locked, full or read-only, as against a query or a value that is wrong."""
PROBE_BYTES = 64 * 1024

_suspect = threading.Event()
_unreachable = threading.Event()


def note_fault() -> None:
    _suspect.set()


def is_down() -> bool:
    return _unreachable.is_set()


def check_reachable() -> bool:
    """After a fault, ask outside the pool, which would wait long and then lend dead connections."""
    if not _suspect.is_set():
        return True
    try:
        with (
            connection.wrap_database_errors,
            closing(connection.Database.connect(**connection.get_connection_params())) as direct,  # type: ignore[attr-defined]
        ):
            # A pooler takes connections even while the database behind it is down.
            direct.execute("SELECT 1")
            direct.rollback()
            if pool := getattr(connection, "pool", None):
                pool.check()
    except FAULTS:
        _unreachable.set()
        return False
    _unreachable.clear()
    return True


def has_room() -> bool:
    """After a fault, try a large row: a full database still takes a heartbeat, but not a move."""
    if not _suspect.is_set():
        return True
    try:
        with transaction.atomic():
            Session.objects.create(
                session_key=secrets.token_hex(16),
                session_data=secrets.token_urlsafe(PROBE_BYTES),
                expire_date=timezone.now(),
            )
            transaction.set_rollback(True)
    except FAULTS:
        return False
    _suspect.clear()
    return True
