"""Taking turns to hash passwords."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse

from games.limits.throttles import Throttled, View, address_of, known_account

HASHING_QUEUE = 24
"""For each address, in each process: fewer than a lane's threads, so that some are left."""
HASHING_PATIENCE = 20

_hasher = threading.Lock()
_queues: Counter[str] = Counter()
_queues_lock = threading.Lock()


def hashes_passwords(view: View) -> View:
    """Posts take turns, so hashing never has more than one core. They wait before their first
    query, and so hold no connection to the database."""

    @wraps(view)
    def wrapper(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if request.method != "POST":
            return view(request, **arguments)
        with _turn(known_account(request) or address_of(request)):
            return view(request, **arguments)

    return wrapper


@contextmanager
def _turn(queue: str) -> Iterator[None]:
    with _queues_lock:
        _queues[queue] += 1
        has_place = _queues[queue] <= HASHING_QUEUE
    try:
        if not (has_place and _hasher.acquire(timeout=HASHING_PATIENCE)):
            raise Throttled("Many people are signing in at once.", 10)
        try:
            yield
        finally:
            _hasher.release()
    finally:
        with _queues_lock:
            _queues.subtract([queue])
            if not _queues[queue]:
                del _queues[queue]
