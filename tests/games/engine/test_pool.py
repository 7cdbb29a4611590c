import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import psutil
import pytest

from games.background import search_pools
from games.background.jobs import Priority
from games.engine.pool import Pool, SearchFailed
from games.engine.refusals import Illegal, OverBudget
from tests import searches as run
from tests.server import ROOT
from tests.waiting import has_ended, until


def spinning(file):
    return psutil.Process(int(until(lambda: file.exists() and file.read_text())))


def visitor(pk):
    return SimpleNamespace(user=SimpleNamespace(pk=pk), META={})


def test_a_worker_has_no_django_and_outlives_a_refusal():
    first = search_pools.compute(Priority.MOVE, run.facts)
    assert first["pid"] != os.getpid()
    assert not first["django"]
    with pytest.raises(Illegal, match="Not now"):
        search_pools.compute(Priority.MOVE, run.refuse)
    assert search_pools.compute(Priority.MOVE, run.facts) == first


def test_a_move_does_not_wait_for_a_review_which_has_the_lowest_priority(tmp_path):
    with ThreadPoolExecutor() as threads:
        review = threads.submit(
            search_pools.compute, Priority.REVIEW, run.spin, tmp_path / "review"
        )
        reviewer = spinning(tmp_path / "review")
        try:
            assert search_pools.compute(Priority.MOVE, pow, 2, 5) == 32
            assert reviewer.nice() == 19
        finally:
            reviewer.kill()
        assert isinstance(review.exception(), SearchFailed)


def test_a_stuck_worker_is_killed_and_replaced(tmp_path):
    pool = Pool(1, niceness=0, seconds=3)
    with pytest.raises(SearchFailed, match="3 seconds"):
        pool.run(run.spin, tmp_path / "stuck")
    assert not psutil.pid_exists(int((tmp_path / "stuck").read_text()))
    assert pool.run(pow, 2, 5) == 32


def test_a_worker_killed_while_idle_costs_no_search():
    worker = psutil.Process(search_pools.compute(Priority.MOVE, os.getpid))
    worker.kill()
    until(lambda: has_ended(worker) and worker.num_threads() == 1)
    assert search_pools.compute(Priority.MOVE, os.getpid) != worker.pid


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the limit")
def test_a_search_cannot_take_500_mb():
    assert search_pools.compute(Priority.MOVE, run.hoard, 300)
    with pytest.raises(SearchFailed, match="MemoryError"):
        search_pools.compute(Priority.MOVE, run.hoard, 500)


def test_a_busy_worker_dies_with_its_killed_server(tmp_path):
    script = (
        "import sys; from games.engine.pool import Pool; from tests.searches import spin; "
        "Pool(1, niceness=0, seconds=60).run(spin, sys.argv[1])"
    )
    with subprocess.Popen([sys.executable, "-c", script, tmp_path / "busy"], cwd=ROOT) as server:
        worker = spinning(tmp_path / "busy")
        server.kill()
    until(lambda: has_ended(worker))


def test_a_visitor_has_one_search_at_a_time_and_the_queue_is_bounded(tmp_path, monkeypatch):
    busy = tmp_path / "busy"
    with ThreadPoolExecutor() as threads:
        threads.submit(search_pools.compute_for, visitor(1), run.spin, busy)
        spinning(busy)
        try:
            with pytest.raises(OverBudget, match="your last request"):
                search_pools.compute_for(visitor(1), pow, 2, 5)
            monkeypatch.setattr(search_pools, "LONGEST_QUEUE", 1)
            with pytest.raises(OverBudget, match="other people"):
                search_pools.compute_for(visitor(2), pow, 2, 5)
        finally:
            busy.unlink()
    assert search_pools.compute_for(visitor(1), pow, 2, 5) == 32


def test_a_visitor_is_told_of_a_failed_search():
    with pytest.raises(OverBudget, match="did not finish"):
        search_pools.compute_for(visitor(1), os._exit, 1)
