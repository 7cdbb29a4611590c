from fractions import Fraction

import pytest

from rigornomic.actions import elections, impeachment
from rigornomic.law.clerk import Automation
from rigornomic.models.citizens import Form
from tests.rigornomic.legislating import legislate
from tests.rigornomic.poobahs import needs, sleep, stasis_office, state, vote_no, wake
from tests.rigornomic.scenarios import CAST

END = "2027-02-09T00:00:00-08:00"


def impeached(world, *against):
    office = stasis_office(world.at("2027-02-01T10:00:00-08:00"))
    world.do("Ada", impeachment.impeach, office.pk)
    vote_no(world.at("2027-02-02T10:00:00-08:00"), office, *against)
    return office


@pytest.mark.parametrize(
    ("variant", "unpopularity", "status"),
    [("a", 5, "filled"), ("b", 5, "temporary"), ("c", 4, "filled")],
)
def test_s22_impeachment_arithmetic(world, variant, unpopularity, status):
    if variant == "b":
        sleep(world.at("2027-02-01T09:00:00-08:00"), "F")
    impeached(world, *CAST)
    if variant == "c":
        sleep(world.at("2027-02-05T10:00:00-08:00"), "F")
    office = stasis_office(world.at("2027-02-08T23:59:59-08:00"))
    assert (office.status, office.unpopularity) == ("impeached", unpopularity)
    office = stasis_office(world.at(END))
    assert state(office) == (status, ["F"])
    assert office.unpopularity == 0


def test_any_form_spends_the_one_vote(world):
    office = impeached(world)
    assert needs(world, "Ben")
    world.do("Ben", impeachment.vote, office.pk, Form.SO)
    world.refused("Ben", impeachment.vote, office.pk, Form.NO)
    world.refused("Ben", impeachment.impeach, office.pk)
    assert not needs(world, "Ben")
    assert stasis_office(world).unpopularity == 0
    world.at(END).refused("Cy", impeachment.vote, office.pk, Form.NO)
    world.do("Cy", impeachment.impeach, office.pk)
    vote_no(world, office, "Ben")


def test_dipping_into_dormancy_drains_it_but_never_below_zero(world):
    impeached(world, "Ada", "Ben")
    for left in (1, 0, 0):
        sleep(world, "Eve")
        wake(world, "Eve")
        assert stasis_office(world).unpopularity == left


def test_the_holder_cancels_it_by_calling_an_election(world):
    office = impeached(world, *CAST)
    world.do("F", elections.set_temporary, office.pk)
    assert (stasis_office(world).status, stasis_office(world).unpopularity) == ("temporary", 0)


@pytest.mark.parametrize(
    ("settings", "against", "status"),
    [
        ({"holder_counted": False}, 5, "temporary"),
        ({"holder_counted": False}, 4, "filled"),
        ({"impeachment_share": Fraction(3, 5)}, 4, "temporary"),
        ({"impeachment_share": Fraction(3, 5)}, 3, "filled"),
        ({"impeachment_days": 8}, 5, "impeached"),
    ],
)
def test_settings(world, settings, against, status):
    legislate(world, settings=settings)
    impeached(world, *CAST[:against])
    assert stasis_office(world.at(END)).status == status


def test_impeachment_goes_manual_and_comes_back(world):
    legislate(world, manual=[Automation.IMPEACHMENT])
    office = impeached(world, *CAST)
    world.at(END).refused("F", impeachment.vote, office.pk, Form.NO)
    assert (stasis_office(world).status, stasis_office(world).stage) == ("impeached", "closed")
    assert "awaiting a ruling" in world.browser("Ben").client.get(office.get_absolute_url()).text
    legislate(world, automatic=[Automation.IMPEACHMENT])
    assert stasis_office(world).status == "filled"
