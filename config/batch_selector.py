"""Watching any number of sockets on Windows, where Python's `select()` refuses more than 512."""

import select
from selectors import SelectSelector
from typing import Any

BATCH = 512
GLANCE_SECONDS = 0.005
"""How long the event loop may wait on one batch, and so leave the others unwatched."""


class BatchSelector(SelectSelector):
    """Past one batch it may return early with nothing, and the event loop then asks again."""

    def _select(
        self, readers: set[int], writers: set[int], _: Any, timeout: float | None
    ) -> tuple[list[int], list[int], list[int]]:
        # Oldest first. The oldest of all is the socket by which other threads wake the loop.
        sockets = list(self.get_map())
        batches = [
            (readers.intersection(batch), writers.intersection(batch))
            for batch in (sockets[at : at + BATCH] for at in range(0, len(sockets), BATCH))
        ]
        if len(batches) > 1:
            timeout = GLANCE_SECONDS if timeout is None else min(timeout, GLANCE_SECONDS)
        readable: list[int] = []
        writable: list[int] = []
        for batch in reversed(batches):
            may_wait = batch is batches[0] and not (readable or writable)
            # Windows reports a failed connect in the third list.
            read, written, failed = select.select(*batch, batch[1], timeout if may_wait else 0)
            readable += read
            writable += written + failed
        return readable, writable, []
