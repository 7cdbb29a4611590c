import operator
from datetime import UTC, datetime

import pytest
import time_machine

from games.background import search_pools


@pytest.fixture
def clock():
    with time_machine.travel(datetime(2027, 3, 10, 12, tzinfo=UTC), tick=False) as traveller:
        yield traveller


@pytest.fixture
def searches(monkeypatch):
    """The real searches, listed, and run here to save starting a process."""
    ran = []

    def run(function, *arguments):
        ran.append(function)
        return operator.call(function, *arguments)

    monkeypatch.setattr(search_pools._visitors_pool, "run", run)
    return ran


@pytest.fixture(autouse=True)
def _every_test(clock, searches):
    pass
