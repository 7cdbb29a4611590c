"""What the log leaves out: secrets, and the same failure over and over."""

import logging
import threading
import time
from collections.abc import Callable

from games.lib.redaction import redact

QUIET_SECONDS = 600


class Formatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} {name} {message}", style="{")

    def format(self, record: logging.LogRecord) -> str:
        return redact(super().format(record))


class Once(logging.Filter):
    """Lets a traceback through, and then not the same one again for ten minutes."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__()
        self._clock = clock
        self._lock = threading.Lock()
        self._shown: dict[tuple[object, ...], float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if not record.exc_info:
            return True
        failure, now = (record.name, record.getMessage(), record.exc_info[0]), self._clock()
        with self._lock:
            while self._shown and now - next(iter(self._shown.values())) >= QUIET_SECONDS:
                del self._shown[next(iter(self._shown))]
            if failure in self._shown:
                return False
            self._shown[failure] = now
        return True
