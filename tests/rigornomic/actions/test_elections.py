import pytest

from rigornomic.actions import citizens, draws, elections, impeachment, offices, tenures
from rigornomic.law.clerk import Automation
from tests.rigornomic.legislating import legislate
from tests.rigornomic.poobahs import (
    back,
    instant,
    line_up,
    needs,
    new_office,
    randomness,
    short,
    sleep,
    stasis_office,
    state,
    wake,
)

START = "2027-02-01T10:00:00-08:00"
BALLOTS = "2027-02-06T00:00:00-08:00"
END = "2027-02-09T00:00:00-08:00"


@pytest.fixture
def office(world):
    """Stasis Aversion, with an election that began at START."""
    office = stasis_office(world.at(START))
    world.do("F", elections.set_temporary, office.pk)
    return office


def test_s01_founding(site):
    site.at("2027-01-04T10:00:00-08:00").found()
    game, founder = site.game, site.citizen("F")
    assert founder.alive
    assert [game.rules.filter(mutable=mutable).count() for mutable in (False, True)] == [10, 10]
    assert [(str(cycle), cycle.winner) for cycle in game.cycles.all()] == [("Cycle #1", None)]
    assert state(randomness(site)) == state(stasis_office(site)) == ("temporary", ["F"])

    site.at("2027-01-08T23:59:59-08:00").do("F", elections.petition, randomness(site).pk)
    assert short(randomness(site).petitioners.all()) == ["F"]
    site.refused("F", elections.cast_ballot, randomness(site).pk, founder.pk)

    site.at("2027-01-09T00:00:00-08:00").refused("F", elections.petition, stasis_office(site).pk)
    assert randomness(site).stage == stasis_office(site).stage == "ballots"

    site.at("2027-01-11T23:59:59-08:00").refused("F", impeachment.impeach, stasis_office(site).pk)

    site.at("2027-01-12T00:00:00-08:00")
    assert state(randomness(site)) == state(stasis_office(site)) == ("filled", ["F"])
    site.do("F", impeachment.impeach, stasis_office(site).pk)
    assert stasis_office(site).status == "impeached"


def test_s21_tied_election_across_the_autumn_change(world):
    office = stasis_office(world.at("2027-11-02T10:00:00-07:00"))
    world.do("F", elections.set_temporary, office.pk)
    world.at("2027-11-04T10:00:00-07:00").do("Ada", elections.petition, office.pk)
    world.refused("F", elections.set_temporary, office.pk)
    assert stasis_office(world.at("2027-11-06T23:59:59-07:00")).stage == "petitions"

    opening = "2027-11-07T00:00:00-07:00"
    world.at(opening).refused("Ben", elections.petition, office.pk)
    due = needs(world, "Ben")[f"Cast a ballot for {office}"].due
    assert (due - instant(opening)).total_seconds() == 73 * 3600

    back(world.at("2027-11-08T10:00:00-08:00"), office, Ada="Ada", Cy="Ada", Ben="Ben", Dee="Ben")
    world.refused("Cy", elections.cast_ballot, office.pk, world.citizen("Eve").pk)

    assert stasis_office(world.at("2027-11-10T00:00:00-08:00")).stage == "tied"
    assert state(office) == ("temporary", ["F"])
    world.refused("Ada", impeachment.impeach, office.pk)

    assert world.at("2027-11-10T09:00:00-08:00").draw("F", office, "Ben") == ["Ada", "Ben"]
    assert state(office) == ("filled", ["Ben"])


def test_a_sleeping_winner_is_passed_over(world, office):
    back(world.at(BALLOTS), office, Ada="Ada", Ben="Ada", Cy="Cy")
    sleep(world, "Ada")
    world.refused("Dee", elections.cast_ballot, office.pk, world.citizen("Ada").pk)
    assert state(stasis_office(world.at(END))) == ("filled", ["Cy"])


def test_a_new_election_forgets_the_last(world, office):
    world.do("Ada", elections.petition, office.pk)
    world.refused("Ada", elections.petition, office.pk)
    back(world.at(BALLOTS), office, Ada="Ada")
    world.at(END).do("Ada", elections.set_temporary, office.pk)
    assert not office.petitioners.exists()
    assert not office.ballots.exists()
    assert state(office) == ("temporary", ["F"])


def test_several_seats_and_a_tie_for_the_last_two(world):
    office = new_office(world.at(START), seats=3, holders=["F"])
    back(world.at(BALLOTS), office, Ada="Ada Ben Cy", Ben="Ada Dee")
    world.refused("Ada", elections.cast_ballot, office.pk, world.citizen("Eve").pk)
    world.refused("Ben", elections.cast_ballot, office.pk, world.citizen("Dee").pk)
    assert f"Cast a ballot for {office}" in needs(world, "Ben")
    assert not needs(world, "Ada")
    assert world.at(END).draw("F", office, "Dee") == ["Ben", "Cy", "Dee"]
    assert state(office) == ("temporary", ["F"])
    assert world.draw("F", office, "Ben") == ["Ben", "Cy"]
    assert state(office) == ("filled", ["Ada", "Ben", "Dee"])


def test_a_tie_ends_when_a_rival_sleeps(world, office):
    back(world.at(BALLOTS), office, Ada="Ada", Ben="Ben")
    sleep(world.at(END), "Ada")
    assert state(office) == ("filled", ["Ben"])


def test_with_no_living_poobah_the_server_breaks_a_tie_but_not_in_the_past(world, office):
    back(world.at(BALLOTS), office, Ada="Ada", Ben="Ben")
    sleep(world, "F")
    later = "2027-03-01T09:00:00-08:00"
    draw = world.at(later).game.draws.get()
    assert (draw.poobah, draw.entry.action_class, draw.entry.at) == (None, "ruling", instant(later))
    assert state(office) == ("filled", [draw.result.name])
    assert state(randomness(world)) == ("filled", ["F"])


def test_a_poobah_who_leaves_a_tie_is_punished_and_the_server_draws(world, office):
    back(world.at(BALLOTS), office, Ada="Ada", Ben="Ben")
    assert world.at("2027-02-12T23:59:59-08:00").citizen("F").alive
    assert not world.at("2027-02-13T00:00:00-08:00").citizen("F").alive
    assert state(office) in [("filled", ["Ada"]), ("filled", ["Ben"])]


def test_succession_displaces_once_and_then_only_fills_empty_seats(world):
    office = stasis_office(world)
    line_up(world, office, "Ada", "Ben")
    sleep(world, "Ada")
    world.do("F", elections.set_temporary, office.pk)
    wake(world, "Ada")
    assert state(office) == ("temporary", ["Ben"])
    world.do("F", offices.force_holders, office, [], rule=308, by=None)
    assert state(office) == ("temporary", ["Ada"])


def test_only_a_living_holder_edits_the_succession_and_only_really(world):
    office, ada = stasis_office(world), world.citizen("Ada")
    world.refused("Ada", tenures.add_successor, office.pk, ada.pk)
    world.refused("Ada", elections.set_temporary, office.pk)
    world.refused("F", tenures.cut_successor, office.pk, ada.pk)
    world.refused("F", tenures.set_succession, office.pk, [ada.pk, ada.pk])
    world.do("F", tenures.add_successor, office.pk, ada.pk)
    world.refused("F", tenures.add_successor, office.pk, ada.pk)
    world.refused("F", tenures.move_successor, office.pk, ada.pk, 2)
    sleep(world, "F")
    world.refused("F", tenures.cut_successor, office.pk, ada.pk)


def test_petition_days_and_ballot_days_govern_a_running_election(world, office):
    legislate(world, settings={"petition_days": 1, "ballot_days": 2})
    assert stasis_office(world.at("2027-02-03T00:00:00-08:00")).stage == "ballots"
    assert stasis_office(world.at("2027-02-04T23:59:59-08:00")).stage == "ballots"
    assert stasis_office(world.at("2027-02-05T00:00:00-08:00")).status == "filled"


def test_elections_go_manual_and_come_back(world, office):
    legislate(world, manual=[Automation.ELECTIONS])
    back(world.at(BALLOTS), office, Ada="Ada")
    world.at(END).refused("Ben", elections.cast_ballot, office.pk, world.citizen("Ben").pk)
    assert state(stasis_office(world)) == ("temporary", ["F"])
    assert "awaiting a ruling" in world.browser("Ben").client.get(office.get_absolute_url()).text
    legislate(world, automatic=[Automation.ELECTIONS])
    assert state(office) == ("filled", ["Ada"])


def test_an_abandoned_game_stops_writing_and_resumes_with_play(site):
    site.found(day_minutes=1)
    office = new_office(site)
    site.do("F", citizens.parent)
    before = site.game.last_entry
    game = site.at("2028-01-04T10:00:00-08:00").game
    assert game.next_due is None
    assert game.last_entry - before < 10
    assert game.offices.get(pk=office.pk).stage == "adjourned"
    site.do("F", draws.set_standing_order, False)
    office.refresh_from_db()
    assert (office.stage, office.since) == ("petitions", instant("2028-01-04T10:00:00-08:00"))


def test_a_petition_resumes_an_adjourned_election(world):
    office = new_office(world.at(START))
    world.at(END).do("Ada", elections.petition, office.pk)
    assert short(office.petitioners.all()) == ["Ada"]


def test_rulings_make_seat_and_destroy_an_office(world):
    office, ruling = new_office(world), {"rule": world.game.rules.get(origin=307), "by": None}
    ada, ben = world.citizen("Ada"), world.citizen("Ben")
    for thing in ("hats", " ", "x" * 41, "RANDOMNESS"):
        world.refused("F", offices.create, thing, **ruling)
    world.refused("F", offices.create, "Caps", seats=0, **ruling)
    world.refused("F", offices.force_status, office, "filled", **ruling)
    world.refused("F", offices.force_holders, office, [ada, ben], **ruling)
    world.do("F", offices.force_holders, office, [ada], **ruling)
    world.do("F", offices.force_status, office, "filled", **ruling)
    assert state(office) == ("filled", ["Ada"])
    world.do("F", offices.force_holders, office, [], **ruling)
    assert state(office) == ("temporary", [])
    office_id = office.pk
    world.do("F", offices.destroy, office, **ruling)
    world.refused("Ada", elections.petition, office_id)
