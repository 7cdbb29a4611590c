"""What a server does in the background, done here in the test's own thread."""

from games.background import jobs
from games.play import outage_credit
from games.server import ticker


def tick():
    ticker._attempt([outage_credit.beat, jobs.tick, ticker._do_chores])


def drain():
    """Run every job that is due."""
    while any(map(jobs._run_next, jobs.Priority)):
        continue
