import pytest

from rigornomic.actions import (
    citizens,
    drafting,
    draws,
    elections,
    game_transaction,
    impeachment,
    offices,
    trials,
)
from rigornomic.law.clerk import Automation
from rigornomic.models.citizens import Participation
from rigornomic.proposing import drafts
from tests.rigornomic.legislating import legislate
from tests.rigornomic.poobahs import (
    instant,
    line_up,
    needs,
    randomness,
    short,
    sleep,
    stasis_office,
    state,
    vote_no,
    wake,
)

DUE = "2027-02-05T00:00:00-08:00"
DUTY = "Draw the judge of CFJ #1"
HATS = drafts.Draft("Hats", [drafts.enact(311, "Hats", "Hats are red.")])


@pytest.fixture
def case(world):
    return world.at("2027-02-01T10:00:00-08:00").do("Ada", trials.file, "Hats are red.")


def test_s20_the_poobah_fails_to_draw(world):
    line_up(world, randomness(world), "F", "Cy")
    case = world.at("2027-02-01T10:00:00-08:00").do("Ada", trials.file, "Hats are red.")

    case = world.at("2027-02-04T23:59:59-08:00").game.cases.get()
    assert (case.status, case.judge) == ("created", None)
    assert state(randomness(world)) == state(stasis_office(world)) == ("filled", ["F"])

    assert world.at(DUE).citizen("F").participation == "dormant"
    assert state(randomness(world)) == ("temporary", ["Cy"])
    assert state(stasis_office(world)) == ("temporary", [])
    assert needs(world, "Cy")[DUTY].due == instant("2027-02-09T00:00:00-08:00")

    pool = world.at("2027-02-05T10:00:00-08:00").draw("Cy", case, "Ben")
    assert pool == ["Ben", "Cy", "Dee", "Eve"]
    world.do("Ben", trials.accept, case.pk)

    assert state(randomness(world.at("2027-02-13T00:00:00-08:00"))) == ("filled", ["Cy"])
    assert state(stasis_office(world)) == ("temporary", [])
    ends = elections.ballots_close(world.game, stasis_office(world))
    assert ends == instant("2027-02-21T00:00:00-08:00")


def test_s24_three_deadlines_at_one_midnight_during_an_outage(world):
    office = stasis_office(world.at("2027-02-01T10:00:00-08:00"))
    world.do("Ada", impeachment.impeach, office.pk)
    vote_no(world, office, "F", "Ada", "Cy", "Dee", "Eve")
    world.do("Ada", drafting.finalize, world.do("Ada", drafting.create, HATS).pk)
    case = world.at("2027-02-05T10:00:00-08:00").do("Ada", trials.file, "Hats are red.")
    world.draw("F", case, "Ben")
    world.do("F", draws.set_standing_order, True)
    before = world.at("2027-02-08T20:00:00-08:00").game.last_entry

    now = "2027-02-15T09:00:00-08:00"
    game = world.at(now).game
    midnight = game.entries.filter(number__gt=before, at=instant("2027-02-09T00:00:00-08:00"))
    outcomes = ["proposal.accepted", "citizen.dormant", "office.temporary"]
    entries = list(midnight.filter(event__in=outcomes))
    assert [entry.event for entry in entries] == outcomes
    assert entries[1].target_name == "Ben"
    assert "5 against 5" in entries[2].effect
    assert stasis_office(world).status == "temporary"

    redraw = game.draws.get(entry__number__gt=before)
    assert redraw.entry.at == instant(now)
    dues = [need.due for need in game_transaction.needs(game, [redraw.result]) if need.penalty]
    assert dues == [instant("2027-02-19T00:00:00-08:00")]
    assert world.citizen("F").alive
    world.do("F", lambda act: None)
    assert world.game.last_entry == game.last_entry


def test_the_record_and_no_second_draw(world, case):
    assert needs(world, "F")[DUTY].penalty
    world.refused("Ben", draws.draw, case.kind, case.pk)
    drawn = world.do("F", draws.draw, case.kind, case.pk)
    world.refused("F", draws.draw, case.kind, case.pk)
    record = world.game.draws.get()
    assert short(record.pool.all()) == ["F", "Ben", "Cy", "Dee", "Eve"]
    assert (record.result, record.poobah) == (drawn, world.citizen("F"))
    assert world.game.cases.get().judge == drawn


def test_a_standing_order_is_on_by_default_and_can_be_revoked(site):
    site.found()
    site.join("Ada")
    site.do("Ada", trials.file, "Hats are red.")
    assert site.game.draws.get().manner == "standing_order"
    site.refused("Ada", draws.set_standing_order, False)
    site.do("F", draws.set_standing_order, False)
    site.do("Ada", trials.file, "Hats are blue.")
    assert site.game.draws.count() == 1


def test_a_sleeping_poobahs_order_neither_draws_nor_protects(world):
    world.at("2027-02-01T10:00:00-08:00").do("F", draws.set_standing_order, True)
    sleep(world, "F")
    world.do("Ada", trials.file, "Hats are red.")
    assert state(randomness(world.at(DUE))) == ("temporary", [])
    assert not world.game.draws.exists()
    wake(world, "F")
    assert world.game.draws.get().poobah == world.citizen("F")


def test_the_dead_lose_office_and_stay_dead(world, case):
    world.do("F", citizens.fiat, Participation.DEAD)
    assert state(randomness(world.at(DUE))) == ("temporary", [])
    assert world.citizen("F").participation == "dead"


def test_draws_wait_once_the_office_is_destroyed(world, case):
    world.do("F", offices.destroy, randomness(world), rule=307, by=None)
    world.refused("F", draws.draw, case.kind, case.pk)
    assert world.at(DUE).citizen("F").alive


def test_duty_days(world, case):
    legislate(world, settings={"duty_days": 1})
    assert world.at("2027-02-02T23:59:59-08:00").citizen("F").alive
    assert not world.at("2027-02-03T00:00:00-08:00").citizen("F").alive


def test_the_penalty_goes_manual_and_comes_back(world, case):
    legislate(world, manual=[Automation.PENALTY])
    assert world.at(DUE).citizen("F").alive
    assert not needs(world, "F")[DUTY].penalty
    assert "awaiting a ruling" in world.browser("Ada").get("rigornomic:draws", world.game.code).text
    legislate(world, automatic=[Automation.PENALTY])
    assert not world.citizen("F").alive


def test_while_draws_are_manual_no_judge_is_drawn_and_nobody_is_blamed(world, case):
    legislate(world, manual=[Automation.DRAWS])
    world.do("F", draws.set_standing_order, True)
    world.do("F", draws.set_standing_order, False)
    world.refused("F", draws.draw, case.kind, case.pk)
    assert not world.game.draws.exists()
    legislate(world.at("2027-03-01T10:00:00-08:00"), automatic=[Automation.DRAWS])
    assert needs(world, "F")[DUTY].due == instant("2027-03-05T00:00:00-08:00")
