"""What a server makes sure of before it listens. Each refusal says what to change."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO

from asgiref.sync import async_to_sync
from django.conf import settings
from django.core.files import locks
from django.core.management.base import CommandError
from django.db import DatabaseError, connection
from django.utils import timezone

from games.db.timeouts import NO_TIMEOUTS
from games.db.versions import unknown_migrations
from games.lib.redaction import redact
from games.models import Heartbeat
from games.models.presence import THIS_PROCESS, key_mark, layer_mark
from games.play import outage_credit
from games.transport import channel_layer

logger = logging.getLogger(__name__)

CONNECT_SECONDS = 5
START_LOCK = int.from_bytes(b"moothall")
SECOND_PROCESS = (
    "Another Moothall process is using this database, and without Redis neither would hear of "
    "the other's moves. Stop it, or give every process the same REDIS_URL."
)

_held_until_exit: list[IO[bytes]] = []


@contextmanager
def starting_alone() -> Iterator[None]:
    """Processes that start together take turns here, so only the first migrates."""
    _reach_redis()
    try:
        with _sqlite_turn() if connection.vendor == "sqlite" else _postgresql_turn():
            _refuse_a_newer_database()
            yield
    except DatabaseError as error:
        raise CommandError(f"The database cannot be used: {_reason(error)}") from None


@contextmanager
def keeping_servers_out() -> Iterator[bool]:
    """No server starts meanwhile. Yields False if SQLite's locks show that one has already."""
    if connection.vendor == "sqlite":
        with _lock_file("server") as server, _lock_file("start") as start:
            yield all(locks.lock(file, locks.LOCK_EX | locks.LOCK_NB) for file in (server, start))
    else:
        with _postgresql_turn():
            yield True


def join_the_others() -> None:
    """Refuse to run beside a live process that could not share the work. Call it in one's turn."""
    for other in Heartbeat.objects.filter(at__gt=timezone.now() - outage_credit.OUTAGE).order_by(
        "-at"
    ):
        if reason := _quarrel_with(other):
            raise CommandError(reason)
    # The next to start must find this process, whose ticker is not yet running.
    outage_credit.beat()


def _quarrel_with(other: Heartbeat) -> str | None:
    if other.process == THIS_PROCESS:
        return None
    if not (other.layer_mark and layer_mark()):
        ruled_out = connection.vendor == "sqlite" and other.layer_mark == layer_mark()
        return SECOND_PROCESS if not ruled_out and _beats_again(other) else None
    if other.key_mark != key_mark() and _beats_again(other):
        return (
            "Another Moothall process on this database has a different secret key, so each would "
            "sign out the other's visitors. Give every process the same MOOTHALL_SECRET_KEY."
        )
    # One Redis has different addresses on different machines, so only a call can tell.
    if other.layer_mark != layer_mark() and not _answers(other) and _beats_again(other):
        return (
            "Another Moothall process on this database cannot be heard through this Redis. "
            "Give every process a REDIS_URL that leads to the same server."
        )
    return None


def _answers(other: Heartbeat) -> bool:
    return async_to_sync(channel_layer.can_reach)(
        other.process, outage_credit.OUTAGE.total_seconds()
    )


def _beats_again(other: Heartbeat) -> bool:
    """A process that was killed a moment ago leaves a fresh heartbeat too, but never another."""
    later = Heartbeat.objects.filter(process=other.process, at__gt=other.at)
    give_up = min(other.at, timezone.now()) + outage_credit.OUTAGE
    while not later.exists():
        if timezone.now() > give_up:
            return False
        time.sleep(0.05)
    return True


@contextmanager
def _sqlite_turn() -> Iterator[None]:
    if not settings.REDIS_URL:
        # The system drops this lock however the process ends, so a restart need not wait.
        _held_until_exit.append(_lock_file("server"))
        if not locks.lock(_held_until_exit[-1], locks.LOCK_EX | locks.LOCK_NB):
            raise CommandError(SECOND_PROCESS)
    with _lock_file("start") as file:
        _wait_for_turn(lambda: locks.lock(file, locks.LOCK_EX | locks.LOCK_NB))
        yield


def _wait_for_turn(take: Callable[[], bool]) -> None:
    if take():
        return
    logger.warning("Waiting for another Moothall process to finish starting or restoring")
    while not take():
        time.sleep(0.1)


def _lock_file(purpose: str) -> IO[bytes]:
    path = Path(f"{connection.settings_dict['NAME']}.{purpose}-lock")
    try:
        return path.open("ab")
    except OSError as error:
        raise CommandError(f"Cannot write in {path.parent}: {error.strerror}.") from None


@contextmanager
def _postgresql_turn() -> Iterator[None]:
    import psycopg  # Not at the top, since a laptop would carry it for nothing. Nor is redis.

    # Outside the pool, which would retry for half a minute and then not say what was wrong.
    parameters = {"connect_timeout": CONNECT_SECONDS, **connection.get_connection_params()}
    try:
        direct = psycopg.connect(**parameters)
    except psycopg.Error as error:
        raise CommandError(f"DATABASE_URL cannot be reached: {_reason(error)}") from None
    direct.prepare_threshold = None

    def take() -> bool:
        # The lock is a transaction's, since a pooler's session would outlive this process. Between
        # tries the session is given back, or those who wait could leave none for the one who works.
        with connection.wrap_database_errors:
            direct.execute(NO_TIMEOUTS)
            [(taken,)] = direct.execute("SELECT pg_try_advisory_xact_lock(%s)", [START_LOCK])
            if not taken:
                direct.rollback()
        return bool(taken)

    with closing(direct):
        _wait_for_turn(take)
        yield


def _reach_redis() -> None:
    if not settings.REDIS_URL:
        return
    import redis

    patience = {"socket_connect_timeout": CONNECT_SECONDS, "socket_timeout": CONNECT_SECONDS}
    try:
        with redis.Redis.from_url(settings.REDIS_URL, retry=None, **patience) as client:
            client.ping()
    # An unknown option in the URL is a TypeError, and a bad value a ValueError.
    except (redis.RedisError, TypeError, ValueError) as error:
        raise CommandError(f"REDIS_URL cannot be reached: {_reason(error)}") from None


def _refuse_a_newer_database() -> None:
    if unknown := unknown_migrations():
        raise CommandError(
            f"This database was last used by a newer Moothall (it has {unknown[0]}). "
            "Upgrade this one, or restore a backup from before the upgrade."
        )


def _reason(error: Exception) -> str:
    return redact(" ".join(str(error).split()))
