"""What sets `moothall demo` apart from a real server."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from config.demo import folder_keeper

IGNORED = ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "MOOTHALL_SECRET_KEY", "MOOTHALL_WATCHED_DISK")


@contextmanager
def throwaway_site() -> Iterator[None]:
    """Point the settings, which must not have been read yet, at a folder that is then removed."""
    for name in IGNORED:
        os.environ.pop(name, None)
    folder = folder_keeper.start()
    os.environ.update(MOOTHALL_DATA=folder, DJANGO_SETTINGS_MODULE="config.demo.settings")
    yield
    shutil.rmtree(folder, ignore_errors=True)  # Whatever stays is the keeper's to remove.
