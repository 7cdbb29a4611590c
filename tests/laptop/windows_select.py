"""A `select()` that behaves as Windows's does."""

import select
import selectors


def windows_select(readers, writers, urgent, timeout=None):
    """Made of `poll`, since the limit is on how many sockets, and Linux's is on their numbers."""
    if max(map(len, (readers, writers, urgent))) > 512:
        raise ValueError("too many file descriptors in select()")
    if not (readers or writers or urgent):
        raise OSError(10022, "An invalid argument was supplied")
    poll = select.poll()
    for each in {*readers, *writers}:
        poll.register(each, select.POLLIN * (each in readers) | select.POLLOUT * (each in writers))
    events = poll.poll(None if timeout is None else timeout * 1000)
    return (
        [each for each, event in events if each in readers and event & ~select.POLLOUT],
        [each for each, event in events if each in writers and event & ~select.POLLIN],
        [],
    )


def install():
    select.select = windows_select
    selectors.SelectSelector._select = staticmethod(windows_select)
    selectors.DefaultSelector = selectors.SelectSelector
