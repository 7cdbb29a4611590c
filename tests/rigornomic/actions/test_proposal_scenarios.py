from datetime import datetime, timedelta

import pytest

from rigornomic.actions import changes, citizens, drafting, rulings, voting
from rigornomic.law import clerk
from rigornomic.law.clerk import Automation, Declaration
from rigornomic.models.citizens import Participation
from rigornomic.models.proposals import Step
from rigornomic.proposing import ballots, drafts
from rigornomic.proposing.ballots import VoteCount
from rigornomic.proposing.drafts import Draft
from tests.rigornomic import legislating
from tests.rigornomic.proposers import cast, draft, hats, now, page, propose, rule, status

pytestmark = pytest.mark.second_pass

instant = datetime.fromisoformat


def tally(proposal):
    return VoteCount.of(proposal.votes.all())


def due(world, proposal):
    return ballots.deadline(now(world, proposal), clerk.of(world.game))


def test_s03_silence_passes_a_proposal(world):
    prop = draft(world.at("2027-01-20T10:00:00-08:00"), "Ada")
    edited = Draft("Another title", [drafts.enact(311, "Hats", "Hats are tall.")])
    assert "still a draft" in str(world.refused("Ben", voting.vote, prop.pk, "yes"))
    assert world.refused("Ben", drafting.edit, prop.pk, edited).rule == 108
    world.at("2027-02-01T10:00:00-08:00").do("Ada", drafting.edit, prop.pk, edited)
    world.do("Ada", drafting.finalize, prop.pk)
    assert str(now(world, prop)) == "Prop 1, Idea 1"
    assert world.refused("Ada", drafting.edit, prop.pk, edited).ruling == "P3"
    assert world.refused("Ada", drafting.retract, prop.pk).ruling == "P3"
    assert status(world.at("2027-02-08T23:59:59-08:00"), prop) == "Finalized"
    assert tally(prop) == VoteCount(0, 0, 0, 0)
    world.at("2027-02-09T00:00:00-08:00")
    assert "has closed" in str(world.refused("Ben", voting.vote, prop.pk, "no"))
    assert status(world, prop) == "Accepted"
    assert (rule(world, 311).text, rule(world, 311).mutable) == ("Hats are tall.", True)


def test_s04_one_no_is_a_veto(world):
    ruleset = list(world.game.rules.values())
    prop = propose(world.at("2027-02-01T10:00:00-08:00"), "Ada")
    world.at("2027-02-02T10:00:00-08:00")
    cast(world, prop, F="yes", Ada="yes", Cy="yes", Dee="maybe", Ben="no")
    assert status(world, prop) == "Finalized"
    assert world.refused("Ben", voting.vote, prop.pk, "yes").ruling == "P2"
    for name in ("Ben", "Eve"):
        world.at("2027-02-03T10:00:00-08:00").do(name, citizens.fiat, Participation.DORMANT)
    assert world.refused("Eve", voting.vote, prop.pk, "so").rule == 103
    world.at("2027-02-08T23:59:59-08:00").do("Eve", citizens.fiat, Participation.ALIVE)
    cast(world, prop, Eve="so")
    assert status(world.at("2027-02-09T00:00:00-08:00"), prop) == "Rejected"
    assert tally(prop) == VoteCount(yes=3, no=1, maybe=1, so=1)
    assert list(world.game.rules.values()) == ruleset


def test_s05_vote_across_the_spring_change(world):
    prop = propose(world.at("2027-03-10T15:00:00-08:00"), "Ada")
    assert status(world.at("2027-03-17T23:59:59-07:00"), prop) == "Finalized"
    assert status(world.at("2027-03-18T00:00:00-07:00"), prop) == "Accepted"
    assert now(world, prop).closed_at - instant("2027-03-11T00:00-08:00") == timedelta(hours=167)


def test_s06_vote_across_the_autumn_change(world):
    prop = propose(world.at("2027-11-03T15:00:00-07:00"), "Ada")
    cast(world.at("2027-11-10T23:30:00-08:00"), prop, Ben="no")
    assert status(world.at("2027-11-11T00:00:00-08:00"), prop) == "Rejected"
    assert now(world, prop).closed_at - instant("2027-11-04T00:00-07:00") == timedelta(hours=169)


def test_s07_midnight_edges_and_a_foreign_clock(world):
    props = [
        propose(world.at("2027-02-02T08:30:00+01:00"), "Ada", hats(311)),
        propose(world.at("2027-02-01T23:59:59-08:00"), "Ben", hats(312)),
        propose(world.at("2027-02-02T00:00:00-08:00"), "Cy", hats(313)),
    ]
    world.at("2027-02-09T00:00:00-08:00")
    assert [status(world, prop) for prop in props] == ["Accepted", "Accepted", "Finalized"]
    assert status(world.at("2027-02-10T00:00:00-08:00"), props[2]) == "Accepted"


def test_s08_colliding_proposals(world):
    old = legislating.enact(world, 311, "Hats", "Hats are red.")
    green, blue = (drafts.amend(old, f"Hats are {colour}.") for colour in ("green", "blue"))
    assert (green.passage, green.replacement) == ("red", "green")
    one = draft(world, "Ada", green, drafts.enact(312, "Boots", "Wear boots."), hats(313))
    two = draft(world, "Ben", blue, drafts.enact(312, "Gloves", "Wear gloves."))
    world.at("2027-02-01T09:00:00-08:00").do("Ben", drafting.finalize, two.pk)
    world.at("2027-02-01T10:00:00-08:00").do("Ada", drafting.finalize, one.pk)
    warning = "over Rule 311 and the number 312. If both are accepted, {} one is applied first"
    assert warning.format("that") in page(world, one)
    assert warning.format("this") in page(world, two)
    world.at("2027-02-09T00:00:00-08:00")
    accepted = world.game.entries.filter(event="proposal.accepted")
    assert [entry.target_id for entry in accepted] == [two.pk, one.pk]
    assert [status(world, prop) for prop in (one, two)] == ["Accepted", "Accepted"]
    assert rule(world, 311).text == "Hats are blue."
    assert (rule(world, 312).title, rule(world, 313).title) == ("Gloves", "Hats 313")
    assert [bool(step.failure) for step in one.steps.all()] == [True, True, False]
    assert world.game.entries.filter(event="proposal.step_failed").count() == 2
    assert page(world, one).count("This step failed.") == 2


def test_s09_two_steps_to_amend_an_immutable_rule(world):
    cycles = rule(world.at("2027-02-01T09:00:00-08:00"), 110)
    amend = drafts.amend(cycles, "Cycles go round.", Declaration())
    transmute = drafts.transmute(cycles, True)
    for ruling, steps in [
        ("P5", [amend]),
        ("P5", [transmute, amend]),
        ("P5", [transmute, drafts.transmute(rule(world, 109), True)]),
        ("P4", [Step(kind="repeal", rule=rule(world, 305))]),
        ("P4", [drafts.amend(rule(world, 305), "", Declaration())]),
    ]:
        assert world.refused("Ada", drafting.create, Draft("No", steps)).ruling == ruling
    assert propose(world.at("2027-02-01T10:00:00-08:00"), "Ada", transmute).number == 1
    assert rule(world.at("2027-02-09T00:00:00-08:00"), 110).mutable
    propose(world.at("2027-02-09T09:00:00-08:00"), "Ada", amend)
    assert rule(world.at("2027-02-17T00:00:00-08:00"), 110).text == "Cycles go round."
    assert [each.text for each in cycles.revisions.all()] == [cycles.text] * 2 + [amend.text]


def test_s10_voting_period_shortened_in_mid_vote(world):
    procedure = rule(world, 301)
    shorter = drafts.amend(procedure, procedure.prose, Declaration({"voting_days": 3}))
    one = propose(world.at("2027-02-01T10:00:00-08:00"), "Ada", shorter)
    two = propose(world.at("2027-02-03T10:00:00-08:00"), "Ben", hats(311))
    three = propose(world.at("2027-02-07T10:00:00-08:00"), "Cy", hats(312))
    assert due(world, two) == instant("2027-02-11T00:00:00-08:00")
    assert due(world, three) == instant("2027-02-15T00:00:00-08:00")
    assert ["may shorten it" in page(world, p) for p in (one, two, three)] == [False, True, True]
    midnight = "2027-02-09T00:00:00-08:00"
    accepted = world.at(midnight).game.entries.filter(event="proposal.accepted")
    assert [(e.target_id, e.at) for e in accepted] == [
        (p.pk, instant(midnight)) for p in (one, two)
    ]
    assert "has changed since this vote opened" in page(world, three)
    assert status(world.at("2027-02-10T23:59:59-08:00"), three) == "Finalized"
    assert status(world.at("2027-02-11T00:00:00-08:00"), three) == "Accepted"


def test_s11_a_rule_goes_manual(world):
    manual = Declaration(manual=frozenset([Automation.RESOLUTION]))
    by_hat = drafts.amend(rule(world, 301), "Votes are weighed by hat size.", manual, whole=True)
    one = propose(world.at("2027-02-01T10:00:00-08:00"), "Ada", by_hat, confirmed=True)
    two = propose(world.at("2027-02-03T10:00:00-08:00"), "Ada")
    assert status(world.at("2027-02-09T00:00:00-08:00"), one) == "Accepted"
    assert world.game.entries.get(event="proposal.accepted").revision.text == by_hat.base
    assert "Manual" in world.browser("Ada").get("rigornomic:rule", world.game.code, 301).text
    assert status(world.at("2027-02-11T00:00:00-08:00"), two) == "Finalized"
    assert "has closed" in str(world.refused("Ben", voting.vote, two.pk, "no"))
    assert "awaiting a ruling" in page(world, two)
    assert f"?kind=proposal&amp;target={two.pk}" in page(world, two)
    change, cited = changes.ProposalStatus(two.pk, "accepted"), rule(world, 301).pk
    world.at("2027-02-11T09:00:00-08:00")
    ruling = world.do("Ben", rulings.record, change, reason="Big hats.", rule_id=cited)
    assert status(world, two) == "Finalized"
    world.refused("Ben", rulings.countersign, ruling.pk)
    world.at("2027-02-11T10:00:00-08:00").do("Cy", rulings.countersign, ruling.pk)
    assert status(world, two) == "Accepted"
    assert rule(world, 311).revision.at == instant("2027-02-11T10:00:00-08:00")
