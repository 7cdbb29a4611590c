from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
import time_machine
from django.test import override_settings
from hypothesis import given
from hypothesis import strategies as st

from config import environment
from games.daily import days

# Havana and Santiago change their clocks at midnight, and Lord Howe by half an hour.
ZONES = ["UTC", "America/New_York", "America/Havana", "America/Santiago", "Australia/Lord_Howe"]
BEFORE_A_CHANGE = [(3, 11), (4, 1), (9, 2), (9, 30), (11, 4)]


@given(
    st.sampled_from(ZONES),
    st.sampled_from(BEFORE_A_CHANGE),
    st.lists(st.integers(0, 40 * 60), min_size=1, max_size=12),
    st.integers(0, 60 * 60),
)
def test_a_streak_counts_midnights_whatever_the_clocks_do(zone, start, gaps, rest):
    """The oracle never names a date: it counts the promised ends of days that go by."""
    now, solved, run = datetime(2027, *start, tzinfo=UTC), set(), 0
    with override_settings(DAILY_ZONE=ZoneInfo(zone)), time_machine.travel(now, tick=False) as t:

        def midnights_in(minutes):
            until, passed = datetime.now(UTC) + timedelta(minutes=minutes), 0
            while (end := days.end_of(day := days.today())) <= until:
                t.move_to(end - timedelta(seconds=1))
                assert days.today() == day
                t.move_to(end)
                assert days.today() == day + days.DAY
                passed += 1
            t.move_to(until)
            return passed

        best = 0
        for gap in gaps:
            passed = midnights_in(gap)
            run = 1 if passed > 1 or not run else run + passed
            best = max(best, run)
            solved.add(days.today())
            assert days.streak(solved, (), days.today()) == run
        expected = run if midnights_in(rest) < 2 else 0
        assert days.streak(solved, (), days.today()) == expected
        assert days.best_streak(solved) == best


def test_only_yesterdays_unfinished_puzzle_keeps_a_streak_waiting():
    day = [date(2027, 1, number) for number in range(1, 6)]
    assert days.streak(day[:2], [day[2]], day[3]) == 2
    assert days.streak(day[:2], [], day[3]) == 0
    assert days.streak(day[:2], [day[2]], day[4]) == 0


@pytest.mark.parametrize("typed", ["Mars/Olympus", "../etc", "America"])
def test_an_unknown_zone_stops_the_server_with_a_reason(monkeypatch, typed):
    monkeypatch.setenv("MOOTHALL_TIME_ZONE", typed)
    with pytest.raises(SystemExit, match="MOOTHALL_TIME_ZONE must name a time zone"):
        environment.zone("MOOTHALL_TIME_ZONE")
