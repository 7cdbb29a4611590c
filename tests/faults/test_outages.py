"""The clock's arithmetic and the ticker's stamina, with time moved by hand."""

import uuid
from datetime import timedelta

import pytest
from django.utils import timezone

from games import registry
from games.actions import play, presence
from games.models import Heartbeat, Presence
from games.play import outage_credit
from tests import chores
from tests.courses import instructor, new_course, new_hour
from tests.tables import fresh, outcomes
from tests.validity.table import started


@pytest.fixture
def wait(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    return lambda seconds: time_machine.shift(timedelta(seconds=seconds))


def left(room):
    return (fresh(room).deadline - timezone.now()).total_seconds()


def another_process():
    return Heartbeat.objects.create(process=uuid.uuid4(), at=timezone.now()).process


def test_an_outage_leaves_time_to_reconnect(ana, ben, wait):
    room = started(ana, ben, move_seconds=30)
    wait(29)
    outage_credit.beat()
    wait(60)
    chores.tick()
    assert left(room) == 10


def test_a_clock_that_ran_out_before_an_outage_is_not_revived(ana, ben, wait):
    room = started(ana, ben, move_seconds=30)
    wait(31)
    outage_credit.beat()
    wait(60)
    chores.tick()
    assert outcomes(room) == ["lost", "won"]


def test_held_clocks_stand_still_without_redrawing_tables(ana, ben, wait):
    room = started(ana, ben, move_seconds=30)
    outage_credit.beat()
    version = fresh(room).version
    for _ in range(60):
        wait(1)
        outage_credit.hold()
        play.catch_up_all()
    assert (left(room), fresh(room).version) == (30, version)


@pytest.mark.parametrize(("minutes", "given_back"), [(5, 5), (600, 0)])
def test_an_hour_gets_an_outage_back_unless_the_class_has_gone(db, wait, minutes, given_back):
    ends_at = timezone.now() + timedelta(minutes=20)
    hour = new_hour(new_course(instructor("Ida")), stage="running", ends_at=ends_at)
    outage_credit.beat()
    wait(60 * minutes)
    outage_credit.beat()
    hour.refresh_from_db()
    assert hour.ends_at - ends_at == timedelta(minutes=given_back)


def test_nobody_is_presumed_dead_for_a_shared_outage(ana, ben, wait):
    presence.arrive(started(ana, ben), ana.person.pk)
    Presence.objects.update(process=another_process())
    outage_credit.beat()
    wait(600)
    chores.tick()
    assert Presence.objects.exists()


@pytest.mark.parametrize("stranded", [True, False])
def test_a_clock_waits_a_while_for_a_player_whose_server_is_silent(ana, ben, wait, stranded):
    room = started(ana, ben, move_seconds=30)
    wait(25)
    presence.arrive(room, (ana if stranded else ben).person.pk)
    Presence.objects.update(process=another_process())
    seconds = 0
    while not fresh(room).finished and seconds < 40:
        chores.tick()
        wait(1)
        seconds += 1
    assert 20 < seconds < 30 if stranded else seconds == 6


def test_a_failing_deadline_hook_does_not_starve_the_others(db, monkeypatch):
    fired = []
    monkeypatch.setattr(registry, "deadlines", [lambda: 1 / 0, lambda: fired.append(True)])
    chores.tick()
    assert fired
