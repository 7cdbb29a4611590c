from datetime import timedelta

import pytest
from django.utils import timezone

from games.actions import play, presence
from games.models import Presence
from games.play import outage_credit
from tests import chores
from tests.tables import fresh, outcomes
from tests.validity.table import SELF_IMPLICATION, all_writing, move, started

pytestmark = pytest.mark.second_pass


@pytest.fixture
def wait(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    return lambda seconds: time_machine.shift(timedelta(seconds=seconds))


def test_a_move_restarts_the_clock_and_a_late_one_loses(ana, ben, wait):
    room = started(ana, ben, move_seconds=30)
    wait(29)
    assert move(ana, room, "x", "reject").status_code == 200
    wait(30)
    assert move(ben, room, "x", "reject").status_code == 409
    assert outcomes(room) == ["won", "lost"]


def test_deadlines_fire_with_nobody_online(ana, ben, wait):
    room = started(ana, ben, move_seconds=30)
    for _ in range(15):
        assert not fresh(room).finished
        wait(2)
        chores.tick()
    assert outcomes(room) == ["lost", "won"]


def test_silence_on_a_claim_is_agreement_and_answers_share_one_clock(ana, ben, chi, wait):
    room = started(ana, ben, chi, move_seconds=30)
    ana.act(room, "claim stuck", seen=0)
    wait(20)
    ben.act(room, "agree")
    wait(10)
    assert play.catch_up(fresh(room)).phase == "writing"


def test_a_proof_not_in_by_the_deadline_is_the_saved_draft(ana, ben, chi, wait):
    room = all_writing(ana, ben, chi, writing_seconds=120)
    ana.act(room, "proof", proof=SELF_IMPLICATION)
    ben.post("validity:draft", room.code, proof="(1) x A\n(2) x -> x 1,1 CP")
    chi.post("validity:draft", room.code, proof="1 (1) x A\n" * 201)
    wait(120)
    ana.sees(room)
    assert outcomes(room) == ["drawn", "drawn", "lost"]


def test_an_outage_is_given_back_once(ana, ben, wait):
    room = started(ana, ben, move_seconds=30)
    wait(10)
    outage_credit.beat()
    wait(3600)
    ana.sees(room)
    chores.tick()
    assert fresh(room).deadline == timezone.now() + timedelta(seconds=20)


def test_the_sockets_of_a_dead_process_are_forgotten(ana, ben, wait):
    presence.arrive(started(ana, ben), ana.person.pk)
    outage_credit.beat()
    presence.sweep()
    assert Presence.objects.exists()
    wait(16)
    presence.sweep()
    assert not Presence.objects.exists()
