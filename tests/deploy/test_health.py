import threading

import pytest
from django.db import OperationalError

from games.play import outage_credit
from games.views import health

pytestmark = pytest.mark.django_db(transaction=True)


def down(visitor):
    answer = visitor.get("healthz")
    parts = {part for part, state in answer.json().items() if state == "down"}
    assert answer.status_code == (503 if parts else 200)
    return parts - {"status"}


def test_the_clock_is_down_until_it_beats(stranger):
    assert down(stranger) == {"clock"}
    outage_credit.beat()
    assert not down(stranger)


def test_a_database_that_fails(stranger, monkeypatch):
    def fail():
        raise OperationalError

    monkeypatch.setattr(health, "_clock_runs", fail)
    assert down(stranger) == {"database", "clock"}


def test_a_database_that_hangs(stranger, monkeypatch):
    answered = threading.Event()
    monkeypatch.setattr(health, "PATIENCE_SECONDS", 0.2)
    monkeypatch.setattr(health, "_clock_runs", answered.wait)
    try:
        assert down(stranger) >= {"database", "clock"}
    finally:
        answered.set()
