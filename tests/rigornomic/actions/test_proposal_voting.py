from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from rigornomic.actions import citizens, game_transaction, proposals, voting
from rigornomic.models.citizens import Participation
from rigornomic.refusals import Barred
from tests.rigornomic.legislating import legislate
from tests.rigornomic.proposers import cast, hats, now, page, propose, status

pytestmark = pytest.mark.second_pass

EVE_OF_DEADLINE = "2027-01-22T23:59:59-08:00"
DEADLINE = "2027-01-23T00:00:00-08:00"
EVERYONE = ("F", "Ada", "Ben", "Cy", "Dee", "Eve")


@pytest.mark.parametrize(
    ("settings", "passes", "fails", "said"),
    [
        ({}, "", "yes yes no", "One No blocks it. Silence passes it"),
        ({"voting_test": "majority"}, "yes yes no", "yes no so", "more Yes votes than No"),
        ({"voting_test": "fraction"}, "yes yes no so", "maybe", "at least 2/3"),
        (
            {"voting_test": "fraction", "voting_fraction": "3/4"},
            "yes yes yes no",
            "yes yes no",
            "3/4",
        ),
        ({"quorum": 2}, "maybe so", "yes", "at least 2 votes"),
    ],
)
def test_each_test_for_passing(world, settings, passes, fails, said):
    legislate(world, settings)
    props = [propose(world, "Ada", hats(number)) for number in (311, 312)]
    for prop, votes in zip(props, (passes, fails), strict=True):
        cast(world, prop, **dict(zip(EVERYONE, votes.split(), strict=False)))
    assert said in page(world, props[0])
    assert [status(world.at(DEADLINE), prop) for prop in props] == ["Accepted", "Rejected"]


def test_votes_can_be_changed_once_the_rule_says_so(world):
    prop = propose(world, "Ada")
    cast(world, prop, Ben="no")
    world.refused("Ben", voting.vote, prop.pk, "yes")
    legislate(world, {"vote_changes": True})
    world.refused("Ben", voting.vote, prop.pk, "no")
    cast(world, prop, Ben="yes")
    assert [vote.form for vote in prop.votes.all()] == ["yes"]
    assert status(world.at(DEADLINE), prop) == "Accepted"


def test_voting_closes_early_once_every_living_citizen_has_voted(world):
    one, two = (propose(world, "Ada", hats(number)) for number in (311, 312))
    cast(world, one, **dict.fromkeys(EVERYONE, "yes"))
    cast(world, two, **dict.fromkeys(EVERYONE[:-1], "yes"))
    assert status(world, one) == "Finalized"
    legislate(world, {"early_close": True})
    assert (status(world, one), status(world, two)) == ("Accepted", "Finalized")
    world.do("Eve", citizens.fiat, Participation.DORMANT)
    assert status(world, two) == "Accepted"


@pytest.mark.parametrize("automation", ["resolution", "chronology"])
def test_resolution_goes_manual_and_comes_back(world, automation):
    prop = propose(world, "Ada")
    legislate(world, manual=[automation])
    assert now(world.at(DEADLINE), prop).awaiting_ruling
    legislate(world.at("2027-02-01T10:00:00-08:00"), automatic=[automation])
    assert status(world, prop) == "Accepted"
    assert now(world, prop).applied_at.isoformat() == "2027-02-01T18:00:00+00:00"


def test_enactment_goes_manual_and_comes_back(world):
    legislate(world, manual=["enactment"])
    prop = propose(world, "Ada", hats(311))
    assert status(world.at(DEADLINE), prop) == "Accepted"
    assert "awaiting a ruling" in page(world, prop)
    legislate(world, automatic=["enactment"])
    propose(world, "Ada", hats(312))
    enacted = world.at("2027-02-01T10:00:00-08:00").game.rules.filter(origin=None)
    assert [rule.number for rule in enacted] == [312]


def test_each_living_citizen_who_has_not_voted_is_needed(world):
    prop = propose(world, "Ada")
    cast(world, prop, Ben="yes", F="so")
    world.do("Eve", citizens.fiat, Participation.DORMANT)
    needs = proposals.needs(world.game, list(world.game.citizens.all()))
    assert [need.citizen_id for need in needs] == [
        world.citizen(n).pk for n in ("Ada", "Cy", "Dee")
    ]


def test_a_ruling_can_reopen_a_proposal_but_it_is_applied_only_once(world):
    prop = propose(world, "Ada")
    cast(world, prop, Ben="no")
    for forced in ("accepted", "finalized", "accepted", "active"):
        world.do("F", proposals.force_status, prop, forced, rule=301, by=None)
        assert status(world, prop) == forced.title()
        assert page(world, prop)
    world.refused("F", proposals.force_status, prop, "active", rule=301, by=None)
    assert not prop.votes.exists()
    assert [step.failure for step in prop.steps.all()] == [""]


def at_once(*attempts):
    barrier = Barrier(len(attempts))

    def run(attempt):
        try:
            barrier.wait(10)
            attempt()
        except Barred:
            return "refused"
        finally:
            connection.close()
        return "done"

    with ThreadPoolExecutor(len(attempts)) as pool:
        return list(pool.map(run, attempts))


@pytest.mark.django_db(transaction=True)
def test_votes_at_the_same_instant_get_one_order(world):
    prop = propose(world, "Ada")
    before = world.game.last_entry
    ballots = [{"Ben": "yes"}, {"Ben": "no"}, {"Cy": "so"}]
    answers = at_once(*(lambda each=each: cast(world, prop, **each) for each in ballots))
    assert (sorted(answers[:2]), answers[2]) == (["done", "refused"], "done")
    entries = world.game.entries.filter(number__gt=before)
    assert [entry.number for entry in entries] == [before + 1, before + 2]
    assert [e.citizen_id for e in entries] == [vote.citizen_id for vote in prop.votes.all()]


@pytest.mark.django_db(transaction=True)
def test_a_vote_and_the_deadline_at_the_same_instant_get_one_order(world):
    prop = propose(world, "Ada")
    world.at(DEADLINE)
    answers = at_once(lambda: cast(world, prop, Ben="no"), *[game_transaction.catch_up_all] * 2)
    assert answers == ["refused", "done", "done"]
    assert world.game.entries.filter(event="proposal.accepted").count() == 1


@pytest.mark.django_db(transaction=True)
def test_a_deadline_waits_for_a_vote_that_is_under_way(world):
    prop, under_way = propose(world, "Ada"), Barrier(2)

    def slow_vote(act):
        world.at(DEADLINE)
        under_way.wait(10)
        voting.vote(act, prop.pk, "no")

    def tick():
        under_way.wait(10)
        game_transaction.catch_up_all()

    world.at(EVE_OF_DEADLINE)
    assert at_once(lambda: world.do("Ben", slow_vote), tick) == ["done", "done"]
    events = [entry.event for entry in world.game.entries.filter(target_kind="proposal")]
    assert events[-2:] == ["proposal.voted", "proposal.rejected"]
