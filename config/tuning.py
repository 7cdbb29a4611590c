"""What a process that holds thousands of sockets asks of Python and the operating system."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.urls import reverse

OPEN_FILES = 65_536


@contextmanager
def collecting_eagerly() -> Iterator[None]:
    """For migrating, whose garbage would leave the process 40 MB larger for good."""
    usual = gc.get_threshold()
    gc.freeze()
    gc.collect()  # Python then counts no survivors, and so is ready for more full collections.
    gc.set_threshold(5000, 1, 1)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
        gc.collect()


def prepare_process() -> None:
    _allow_open_files()
    reverse("home")  # Imports every view now, so that no player waits for it.
    # A collection stops every thread. What has been imported need never be looked at again, young
    # objects are looked at in small batches, and a crowd's sockets only every few minutes.
    gc.freeze()
    gc.set_threshold(2000, 10, 200)
    # A move lets go of the interpreter at each query, and would wait 5 ms each time to get it
    # back from a slow page.
    sys.setswitchinterval(0.001)


def _allow_open_files() -> None:
    """Each socket is a file, and the usual limit is 1,024, or 256 on a Mac."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
