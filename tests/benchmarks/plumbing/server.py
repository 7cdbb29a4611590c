"""`moothall serve`, which goes without whichever piece is named on its standard input.

It answers each line with the processor time that it has used.
"""

import os
import sys
import threading
import traceback
from contextlib import ExitStack
from time import process_time

from config import cli


def give_up(failure):
    """Or the benchmark would wait for ever for its answer."""
    traceback.print_exception(failure.exc_value)
    os._exit(1)


def obey():
    with ExitStack() as patches:
        current = None
        for line in sys.stdin:
            # Not before the first line, since Django must have been set up.
            from tests.benchmarks.plumbing.pieces import WITHOUT

            if (piece := line.strip()) != current:
                current = piece
                patches.close()
                for patch in WITHOUT[piece]:
                    patches.enter_context(patch)
            print("used", process_time(), flush=True)


if __name__ == "__main__":
    threading.excepthook = give_up
    threading.Thread(target=obey, daemon=True).start()
    cli.main()
