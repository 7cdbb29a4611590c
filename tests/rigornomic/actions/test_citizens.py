"""Rules 101, 102, 104, 109 and 110."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.normalising import one_line
from rigornomic.actions import citizens, cycles, drafting, voting
from rigornomic.law import names
from rigornomic.models.citizens import Form, Participation
from rigornomic.proposing import drafts
from rigornomic.text.name_keys import key_of
from tests.rigornomic.legislating import legislate

ALIVE, DORMANT = Participation.ALIVE, Participation.DORMANT
DEAD, UNANIMATED = Participation.DEAD, Participation.UNANIMATED


def test_s02_joining(world):
    world.at("2027-02-01T09:00:00-08:00")
    monster = world.do("Ada", citizens.parent)
    assert (monster.name, monster.participation) == ("Ada's Monster", UNANIMATED)
    assert world.refused("Ada", citizens.parent).ruling == "B2"

    world.at("2027-02-01T10:00:00-08:00")
    refusal = world.refused("Ben", citizens.claim, monster.pk, world.person("Ben"), "Bo", True)
    assert refusal.rule == 104

    world.at("2027-02-01T11:00:00-08:00")
    new = world.person("New")
    for name in ("MONSTERa", "ben", "CFJ #9", "x" * 41):
        world.refused("New", citizens.claim, monster.pk, new, name, True)
    assert world.refused("New", citizens.claim, monster.pk, new, "Gil", False).rule == 101
    unchanged = world.citizen("Ada's Monster")
    assert (unchanged.participation, unchanged.player) == (UNANIMATED, None)

    world.at("2027-02-01T11:05:00-08:00")
    world.do("New", citizens.claim, monster.pk, new, "x" * 40, True)
    assert world.citizen("x" * 40).alive
    assert len(world.do("New", citizens.parent).name) == 50
    assert world.do("Ada", citizens.parent).name == "Ada's Monster"


def test_s25_death_and_return(world):
    world.at("2027-02-01T10:00:00-08:00")
    draft = drafts.Draft(title="Hats", steps=[drafts.enact(311, "Hats", "Hats are red.")])
    proposal = world.do("Ben", drafting.create, draft)
    world.do("Ben", drafting.finalize, proposal.pk)
    world.do("Ada", voting.vote, proposal.pk, Form.YES)

    world.at("2027-02-02T10:00:00-08:00").do("Ada", citizens.fiat, DEAD)
    assert world.refused("Ada", citizens.fiat, ALIVE).ruling == "B6"
    assert world.citizen("Ada").participation == DEAD

    monster = world.at("2027-02-03T10:00:00-08:00").do("Ben", citizens.parent)
    claim = ("Ada", citizens.claim, monster.pk, world.person("Ada"))
    assert world.refused(*claim, "Ada", True).rule == 102
    world.do(*claim, "Ida", True)
    assert world.citizen("Ida").alive

    world.at("2027-02-04T10:00:00-08:00")
    assert world.refused("Ada", voting.vote, proposal.pk, Form.NO).rule == 301

    proposal = world.at("2027-02-09T00:00:00-08:00").game.proposals.get()
    assert proposal.status == "accepted"
    assert list(proposal.votes.values_list("form", flat=True)) == [Form.YES]


def test_founding_is_logged_in_order(site):
    site.found()
    events = list(site.game.entries.values_list("event", flat=True))
    order = ["citizen.founded", "rule.mutability_set", "cycle.opened", "office.created"]
    assert [event for event in dict.fromkeys(events) if event in order] == order
    assert site.citizen("F").player.accepted_at == site.game.founded_at


def test_names_that_would_pass_for_others_are_refused(world):
    monster = world.do("F", citizens.parent)
    for name in (
        *("\uff21da", "A\u200bda", " ADA\u00a0", "Ada\ufe0f", "\u3164", "", "mon\u00adster"),
        *("Rule 7, Hats", "prop 3", "Cycle #2", "cfj#1", "Poobah of Hats"),
    ):
        world.refused("New", citizens.claim, monster.pk, world.person("New"), name, True)
    for name in ("Not Yet Determined", "Ruler", "Prop Joe", "Zoë", "李"):
        assert names.check_name(world.game, name) == name


@settings(max_examples=200, derandomize=True)
@given(st.text())
def test_tidying_a_name_keeps_it_the_same_name(name):
    assert one_line(one_line(name)) == one_line(name)
    assert key_of(f" {name}\u200b\u00a0") == key_of(name)


def test_the_dormant_cannot_act_but_wake_at_will(world):
    world.do("Ada", citizens.fiat, DORMANT)
    assert world.refused("Ada", citizens.parent).rule == 103
    world.refused("Ada", citizens.fiat, DORMANT)
    world.do("Ada", citizens.fiat, ALIVE)
    assert world.at("2028-01-01T00:00:00-08:00").citizen("Ada").alive


@pytest.mark.parametrize("end", [DEAD, UNANIMATED])
def test_no_penalty_or_ruling_animates_a_citizen_without_a_player(world, end):
    world.do("Ada", citizens.fiat, end)
    ada, why = world.citizen("Ada"), {"rule": 303, "why": "late"}
    world.do("F", citizens.set_participation, ada, DORMANT, **why)
    world.refused("F", citizens.set_participation, ada, ALIVE, by=world.citizen("F"), **why)
    assert (world.citizen("Ada").participation, world.citizen("Ada").player) == (end, None)


def test_an_unanimated_citizen_is_claimed_by_choice_and_never_handed_out(world):
    world.do("Ada", citizens.fiat, UNANIMATED)
    ada = world.citizen("Ada")
    assert world.do("Gil", citizens.join, world.person("Gil"), "Gil", True) != ada
    assert world.do("Hal", citizens.claim, ada.pk, world.person("Hal"), "Ada", True) == ada


def test_joining_goes_manual_and_comes_back(world):
    monster = world.do("Ada", citizens.parent)
    claim = (citizens.claim, monster.pk, world.person("Gil"), "Gil", True)
    legislate(world, manual=["citizenship"])
    assert world.refused("Ben", citizens.parent).ruling == "M1"
    assert world.refused("Gil", *claim).ruling == "M1"
    world.do("Ben", citizens.fiat, DORMANT)
    legislate(world, automatic=["citizenship"])
    assert world.do("Gil", *claim).alive


def test_cycles_follow_one_another_unless_manual(world):
    def win(name):
        world.do("F", cycles.declare_winner, world.citizen(name), 110, world.citizen("F"))

    def winners():
        return list(world.game.cycles.values_list("number", "winner__name"))

    win("Ada")
    assert winners() == [(1, "Ada"), (2, None)]
    legislate(world, manual=["cycles"])
    win("Ben")
    assert winners() == [(1, "Ada"), (2, "Ben")]
    assert "no cycle begins" in world.browser("Ada").get("rigornomic:cycles", world.game.code).text
    legislate(world, automatic=["cycles"])
    assert winners() == [(1, "Ada"), (2, "Ben"), (3, None)]
    monster = world.do("F", citizens.parent)
    world.refused("F", cycles.declare_winner, monster, 110, world.citizen("F"))
