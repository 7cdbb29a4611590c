"""Runs the trials of limits in a process of their own, where a runaway can harm nothing.

The caps are far above what any trial needs. They stop a fault, and do not measure speed.
"""

import json
import math
import resource
import signal
import sys
import time

import django
from django.conf import settings
from django.test.utils import setup_databases

MEMORY = 1024**3
SECONDS_A_TRIAL = 15


class OverTime(BaseException):
    """Not an Exception, which Django would turn into a page."""


def _stop(*_):
    raise OverTime


def main():
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    signal.signal(signal.SIGXCPU, _stop)
    settings.DATABASES["default"]["TEST"]["MIGRATE"] = False
    settings.ALLOWED_HOSTS.append("testserver")
    django.setup()
    setup_databases(verbosity=0, interactive=False, serialized_aliases=())

    from tests.guards.trials import trials

    for name, trial in trials():
        began = time.process_time()
        # Only the soft limit can be raised again. The parent's timeout stands behind it.
        cap = math.ceil(began) + SECONDS_A_TRIAL, resource.RLIM_INFINITY
        resource.setrlimit(resource.RLIMIT_CPU, cap)
        fault = None
        try:
            trial()
        except (Exception, OverTime) as error:
            fault = repr(error)[:300]
        seconds = round(time.process_time() - began, 2)
        sys.stdout.write(json.dumps({"name": name, "fault": fault, "seconds": seconds}) + "\n")
        sys.stdout.flush()


if __name__ == "__main__":
    main()
