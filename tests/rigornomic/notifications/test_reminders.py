import pytest

from rigornomic.actions import citizens, impeachment, trials
from rigornomic.actions.reminders import remind_all
from rigornomic.models.citizens import Form, Participation
from rigornomic.models.games import Game
from tests import chores
from tests.rigornomic.legislating import legislate
from tests.rigornomic.reach import ACCEPT_BY, draw_judge, reminders_of

pytestmark = pytest.mark.second_pass

ACCEPT = "Reminder: Accept CFJ #1 as its judge. If you do not, you go dormant."


def tick_at(world, instant):
    world.at(instant)
    remind_all()


def test_the_ticker_reminds_a_judge_once_a_day_ahead(world):
    draw_judge(world)
    tick_at(world, "2027-01-17T23:59:59-08:00")
    assert reminders_of(world, "Ben") == []
    world.at("2027-01-18T00:00:00-08:00")
    chores.tick()
    assert reminders_of(world, "Ben") == [ACCEPT]
    world.do("Cy", citizens.parent)
    tick_at(world, "2027-01-18T12:00:00-08:00")
    assert reminders_of(world, "Ben") == [ACCEPT]
    assert reminders_of(world, "Cy") == []


def test_a_poobah_is_reminded_of_a_draw(world):
    world.do("Ada", trials.file, "Hats are compulsory.")
    tick_at(world, "2027-01-18T00:00:00-08:00")
    (reminder,) = reminders_of(world, "F")
    assert "Draw the" in reminder
    assert "If you do not" in reminder


def test_only_those_who_have_not_voted_are_reminded_and_dozing_brings_no_second(world):
    office = world.game.offices.last()
    world.do("Ada", impeachment.impeach, office.pk)
    world.do("Ada", impeachment.vote, office.pk, Form.NO)
    tick_at(world, "2027-01-22T00:00:00-08:00")
    for state in (Participation.DORMANT, Participation.ALIVE):
        world.do("Ben", citizens.fiat, state)
        remind_all()
    assert [len(reminders_of(world, name)) for name in ("Ada", "Ben", "Cy")] == [0, 1, 1]


def test_a_deadline_that_passed_in_an_outage_gets_no_reminder(world):
    draw_judge(world)
    remind_all()
    tick_at(world, ACCEPT_BY)
    assert reminders_of(world, "Ben") == []
    assert not world.citizen("Ben").alive


def test_a_deadline_that_an_amendment_moves_is_reminded_of_again(world):
    draw_judge(world)
    tick_at(world, "2027-01-18T00:00:00-08:00")
    legislate(world, {"accept_days": 5})
    tick_at(world, "2027-01-19T23:59:00-08:00")
    assert reminders_of(world, "Ben") == [ACCEPT]
    tick_at(world, "2027-01-20T00:00:00-08:00")
    assert reminders_of(world, "Ben") == [ACCEPT] * 2


def test_at_workshop_pace_the_warning_is_one_short_day(site):
    site.found(day_minutes=10)
    tick_at(site, "2027-01-04T10:39:59-08:00")
    assert reminders_of(site, "F") == []
    tick_at(site, "2027-01-04T10:40:00-08:00")
    assert len(reminders_of(site, "F")) == 2


def test_with_nothing_due_a_tick_is_one_query(world, django_assert_num_queries):
    draw_judge(world)
    remind_all()
    assert Game.objects.get().next_due
    with django_assert_num_queries(1):
        tick_at(world, "2027-01-17T12:00:00-08:00")
