from datetime import timedelta

import pytest
from django.utils import timezone

from games.actions import clocks, play
from games.engine.refusals import Illegal
from games.lib.form_tokens import new_token
from games.play import outage_credit
from games.registry import plugin_of
from tests.tables import fresh, outcomes
from tests.validity.table import all_writing, move, started
from validity.models import Draft

pytestmark = pytest.mark.second_pass


@pytest.fixture
def wait(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    return lambda seconds: time_machine.shift(timedelta(seconds=seconds))


def left(room):
    return (fresh(room).deadline - timezone.now()).total_seconds()


def waited(room):
    since = max(seat.waited_since for seat in fresh(room).seated if seat.waited_since)
    return (timezone.now() - since).total_seconds()


def test_a_paused_table_refuses_moves_and_its_clock_and_waits_stand_still(ana, ben, wait):
    room = started(ana, ben, move_seconds=30)
    wait(10)
    clocks.pause(room)
    wait(600)
    clocks.pause(room)
    refusal = move(ana, room, "x", "reject")
    assert (refusal.status_code, "paused this table" in refusal.text) == (409, True)
    assert "paused this table" in ben.sees(room)
    clocks.resume(room)
    clocks.resume(room)
    assert (left(room), waited(room)) == (20, 10)
    assert move(ana, room, "x", "reject").status_code == 200


def test_an_action_judged_before_the_pause_is_not_stored_after_it(ana, ben):
    room = started(ana, ben)
    clocks.pause(room)
    with pytest.raises(Illegal, match="paused"):
        play.perform(room, plugin_of(room).removal(1), new_token())
    assert fresh(room).last_event == room.last_event


def test_drafts_save_during_a_pause(ana, ben, chi):
    room = all_writing(ana, ben, chi, writing_seconds=120)
    clocks.pause(room)
    ben.post("validity:draft", room.code, proof="1 (1) x A")
    assert Draft.objects.get(seat__number=2).text == "1 (1) x A"


@pytest.mark.parametrize(
    "steps",
    [
        "outage pause add resume",
        "pause outage add resume",
        "pause add outage resume",
        "add pause resume outage",
        "pause resume pause outage resume outage add",
    ],
)
def test_pauses_outages_and_added_time_compose(ana, ben, wait, steps):
    room = started(ana, ben, move_seconds=30)
    wait(10)
    outage_credit.beat()
    for step in steps.split():
        if step == "outage":
            wait(3600)
        elif step == "add":
            clocks.add_time(room, timedelta(minutes=1))
        else:
            getattr(clocks, step)(room)
    outage_credit.beat()
    assert (left(room), waited(room)) == (80, 10)
    assert outcomes(room) == ["", ""]


def test_a_table_with_no_limit_can_pause_but_has_no_time_to_add_to(ana, ben):
    room = started(ana, ben)
    clocks.pause(room)
    with pytest.raises(Illegal, match="no time limit"):
        clocks.add_time(room, timedelta(minutes=1))
    clocks.resume(room)
    assert fresh(room).deadline is None


def test_extra_time_lengthens_just_the_waits_that_include_its_seat(ana, ben, chi, wait):
    room = started(ana, ben, chi, move_seconds=30)
    room.seats.filter(number=2).update(time_percent=150)
    move(ana, room, "x", "reject")
    assert left(room) == 45
    move(ben, room, "x", "reject")
    assert left(room) == 30
    chi.act(room, "claim stuck", seen=2)
    assert left(room) == 45
