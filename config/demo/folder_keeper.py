"""A process that makes the demo's folder, and removes it once the demo has ended in any way.

The demo cannot be sure to: its threads keep the database open to the last, and Windows will
not remove an open file.
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time

TRIES = 50


def start() -> str:
    """The path of a new folder, which lasts as long as the calling process."""
    # The second end is never closed here. The system closes it when this process ends.
    lifeline, _ = os.pipe()
    # Apart from the terminal, whose Ctrl-C or closing would end the keeper too.
    keeper = subprocess.Popen(
        [sys.executable, "-I", __file__],
        stdin=lifeline,
        stdout=subprocess.PIPE,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    os.close(lifeline)
    assert keeper.stdout
    with keeper.stdout as answer:
        folder = os.fsdecode(answer.readline().rstrip(b"\n"))
    if not folder:
        sys.exit("The demo cannot make a temporary folder. Set TMPDIR to one that you can write.")
    return folder


def remove(folder: str) -> None:
    """A process's files may close a moment after its pipes."""
    for _ in range(TRIES):
        shutil.rmtree(folder, ignore_errors=True)
        if not os.path.exists(folder):
            return
        time.sleep(0.1)


def _keep() -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # A shutdown sends it to both processes at once.
    folder = tempfile.mkdtemp(prefix="moothall-demo-")
    try:
        sys.stdout.buffer.write(os.fsencode(folder) + b"\n")
        sys.stdout.buffer.flush()
        sys.stdin.buffer.read()
    finally:
        remove(folder)


if __name__ == "__main__":
    _keep()
