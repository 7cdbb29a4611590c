from datetime import timedelta

import pytest
from django.utils import timezone

from games.background import jobs
from games.models import Job
from tests import chores

pytestmark = pytest.mark.second_pass


@pytest.fixture
def offer(db, monkeypatch, time_machine):
    time_machine.move_to(timezone.now(), tick=False)

    def offer(kind, run, priority=jobs.Priority.MAIL):
        monkeypatch.setitem(jobs.kinds, kind, jobs.Kind(priority, run))

    return offer


def test_moves_come_first_and_a_job_asked_for_twice_runs_once(offer):
    done = []
    offer("slow", done.append)
    offer("quick", done.append, jobs.Priority.MOVE)
    for kind, key in [("slow", "a"), ("slow", "a"), ("quick", "b")]:
        jobs.enqueue(kind, key)
    chores.drain()
    assert done == ["b", "a"]
    assert not Job.objects.exists()


def test_a_job_asked_for_while_it_runs_runs_again(offer):
    done = []

    def run(key):
        done.append(key)
        if len(done) == 1:
            jobs.enqueue("job", key)

    offer("job", run)
    jobs.enqueue("job", 7)
    chores.drain()
    assert done == ["7", "7"]


def test_a_failing_job_is_tried_ever_less_often(offer, time_machine):
    start, tries = timezone.now(), []

    def run(key):
        tries.append((timezone.now() - start).seconds)
        raise OSError

    offer("job", run)
    jobs.enqueue("job", 1)
    for _ in range(10):
        chores.drain()
        time_machine.shift(1)
    assert tries == [0, 1, 3, 7]


def test_a_lease_lasts_while_its_process_ticks_and_no_longer(offer, time_machine):
    runs = []

    def run(key):
        runs.append(key)
        if len(runs) == 1:
            for _ in range(3):
                time_machine.shift(jobs.LEASE - timedelta(seconds=1))
                jobs.tick()
                chores.drain()
            raise SystemExit

    offer("job", run)
    jobs.enqueue("job", 1)
    with pytest.raises(SystemExit):
        chores.drain()
    chores.drain()
    assert len(runs) == 1
    time_machine.shift(jobs.LEASE)
    jobs.tick()
    chores.drain()
    assert len(runs) == 2
