import pytest

from rigornomic.actions import offices, stasis, trials
from rigornomic.law import clerk, well_formed
from rigornomic.law.clerk import Automation
from rigornomic.models.cases import Decision
from tests.rigornomic.legislating import legislate
from tests.rigornomic.poobahs import (
    PHRASE,
    instant,
    line_up,
    needs,
    randomness,
    rule_true,
    stasis_office,
    state,
)

SHUT = "2027-03-19T00:00:00-07:00"
DUTY = "Edit the succession list of the Poobah of Stasis Aversion"


def ids(world, *origins):
    return [world.game.rules.get(origin=origin).pk for origin in origins]


@pytest.fixture
def case(world):
    return rule_true(world.at("2027-03-08T12:00:00-08:00"))


def test_s23_stasis_power_across_the_spring_change(world):
    case = world.at("2027-03-08T09:00:00-08:00").do("Ada", trials.file, PHRASE)
    world.draw("F", case, "Ben")
    world.do("Ben", trials.accept, case.pk)
    world.at("2027-03-08T11:00:00-08:00").refused("F", stasis.make_mutable, ids(world, 110))
    world.at("2027-03-08T12:00:00-08:00").do("Ben", trials.decide, case.pk, Decision.TRUE)
    assert stasis.open_windows(world.game)

    world.at("2027-03-09T09:00:00-08:00").refused("F", stasis.wipe, ids(world, 110))
    assert world.game.stasis_windows.get().uses == 0
    world.do("F", stasis.make_mutable, ids(world, 110))
    world.do("F", stasis.wipe, ids(world, 110))
    rule = world.game.rules.get(origin=110)
    assert rule.text == well_formed.STUB
    assert {clerk.of(world.game).runs(each) for each in clerk.automations_of(rule)} == {False}
    world.refused("F", stasis.make_mutable, ids(world, 109))

    assert stasis.open_windows(world.at("2027-03-18T23:59:59-07:00").game)
    assert not stasis.open_windows(world.at(SHUT).game)
    assert world.citizen("F").participation == "dormant"
    assert state(randomness(world)) == state(stasis_office(world)) == ("temporary", [])


def test_an_edit_of_this_list_inside_the_window_does_the_duty(world):
    line_up(world, stasis_office(world), "Ben")
    rule_true(world.at("2027-03-08T12:00:00-08:00"))
    line_up(world, randomness(world), "Ben")
    assert needs(world, "F")[DUTY].due == instant(SHUT)
    assert needs(world, "F")[DUTY].penalty
    line_up(world, stasis_office(world), "Ada")
    assert DUTY not in needs(world, "F")
    assert world.at(SHUT).citizen("F").alive


@pytest.mark.parametrize(
    ("since", "spared"), [("2027-03-15T23:59:59-07:00", False), ("2027-03-16T00:00:00-07:00", True)]
)
def test_only_a_holder_of_three_days_standing_is_punished(world, case, since, spared):
    office, cy = stasis_office(world.at(since)), world.citizen("Cy")
    world.do("F", offices.force_holders, office, [cy], rule=308, by=None)
    assert world.at(SHUT).citizen("Cy").alive == spared


@pytest.mark.parametrize(
    ("claim", "triggers"),
    [
        (f"  {PHRASE}\r\n", True),
        (PHRASE.replace("'", "’"), True),
        (PHRASE.lower(), False),
        (f"{PHRASE} Really.", False),
    ],
)
def test_the_phrase_is_exact_but_for_space_and_curls(claim, triggers):
    assert stasis.is_trigger(claim, PHRASE) == triggers


def test_an_appeal_leaves_it_open_and_a_second_true_renews_it_without_new_uses(world, case):
    world.refused("Ada", stasis.wipe, ids(world, 305))
    world.refused("F", stasis.wipe, [])
    world.refused("F", stasis.wipe, ids(world, 305, 101))
    world.at("2027-03-10T12:00:00-08:00").do("Cy", trials.appeal, case.pk)
    world.do("F", stasis.make_mutable, ids(world, 101, 102))
    assert world.game.rules.filter(mutable=False).count() == 8
    world.draw("F", case, "Dee")
    world.do("Dee", trials.accept, case.pk)
    world.do("Dee", trials.decide, case.pk, Decision.TRUE)
    world.at(SHUT).do("F", stasis.wipe, ids(world, 101))
    world.refused("F", stasis.wipe, ids(world, 102))


def test_settings(world, case):
    legislate(world, settings={"stasis_phrase": "Help!", "stasis_days": 4, "stasis_uses": 1})
    world.refused("F", stasis.make_mutable, ids(world, 101))
    rule_true(world, "Help!")
    world.do("F", stasis.make_mutable, ids(world, 101))
    world.refused("F", stasis.make_mutable, ids(world, 102))
    assert world.at("2027-03-12T23:59:59-08:00").citizen("F").alive
    assert not world.at("2027-03-13T00:00:00-08:00").citizen("F").alive


def test_the_power_goes_manual_and_comes_back(world, case):
    legislate(world, manual=[Automation.STASIS_POWER])
    world.refused("F", stasis.make_mutable, ids(world, 101))
    legislate(world, automatic=[Automation.STASIS_POWER])
    world.do("F", stasis.make_mutable, ids(world, 101))
    assert world.game.rules.get(origin=101).mutable


def test_the_duty_goes_manual_and_comes_back(world, case):
    legislate(world, manual=[Automation.STASIS_DUTY])
    assert DUTY not in needs(world, "F")
    url = stasis_office(world.at(SHUT)).get_absolute_url()
    assert "awaiting a ruling" in world.browser("Ada").client.get(url).text
    legislate(world, automatic=[Automation.STASIS_DUTY])
    assert world.citizen("F").alive
    rule_true(world)
    assert not world.at("2027-03-30T00:00:00-07:00").citizen("F").alive
