import pytest
from hypothesis import given
from hypothesis import strategies as st

from rigornomic.actions import drafting, rules
from rigornomic.law import clerk
from rigornomic.law.clerk import Automation, Declaration
from rigornomic.proposing import drafts, previews
from rigornomic.proposing.drafts import Draft
from rigornomic.proposing.passages import places, swap_between
from tests.rigornomic import legislating
from tests.rigornomic.proposers import draft, hats, page, propose, rule, status

DEADLINE = "2027-01-23T00:00:00-08:00"
texts = st.lists(st.sampled_from(["red", "d", "é", " ", ".", "\n"]), min_size=1).map("".join)


@given(texts, texts)
def test_a_swap_stands_once_in_its_base_and_gives_the_edit(base, edited):
    swap = swap_between(base, edited)
    [at] = places(base, swap.passage)
    assert base[:at] + swap.replacement + base[at + len(swap.passage) :] == edited


@pytest.mark.parametrize(
    ("meanwhile", "whole", "result"),
    [
        ("Tall hats are red.", False, "Tall hats are blue."),
        ("Hats are tapered.", False, "Hats are tapered."),
        ("Hats are red, boots red.", False, "Hats are red, boots red."),
        ("Hats are green.", True, "Hats are blue."),
    ],
)
def test_an_amendment_meets_a_rule_that_has_changed(world, meanwhile, whole, result):
    old = legislating.enact(world, 311, "Hats", "Hats are red.")
    prop = propose(world, "Ada", drafts.amend(old, "Hats are blue.", whole=whole))
    world.do("F", rules.amend, legislating.CAUSE, old, meanwhile, Declaration())
    assert ("would fail" if result == meanwhile else "has changed since") in page(world, prop)
    assert rule(world.at(DEADLINE), 311).text == result


def test_acceptance_applies_exactly_what_voters_saw(world):
    voting = rule(world, 301)
    prop = propose(
        world,
        "Ada",
        drafts.amend(voting, voting.prose + " Be brief.", Declaration({"voting_days": 2})),
        drafts.amend(voting, "Hark. " + voting.prose, Declaration({"quorum": 1})),
        drafts.rename(rule(world, 305), 400, "Dissent"),
        drafts.enact(305, "Hats", "Hats are red."),
        drafts.stub(rule(world, 306)),
    )
    seen = [
        (e.summary, e.before, e.after, "") for e in previews.foresee(world.game, prop.steps.all())
    ]
    assert status(world.at(DEADLINE), prop) == "Accepted"
    assert list(prop.steps.values_list("summary", "before", "after", "failure")) == seen
    assert (rule(world, 400).origin, rule(world, 305).origin) == (305, None)
    assert clerk.of(world.game).manual == {Automation.LAPSE}


def test_steps_are_checked_again_on_finalizing_and_on_acceptance(world):
    rename = drafts.rename(rule(world, 305), 305, "Dissent")
    voted, drafted = propose(world, "Ada", rename, hats()), draft(world, "Ada", rename)
    world.do("F", rules.transmute, legislating.CAUSE, rule(world, 305), False)
    assert world.refused("Ada", drafting.finalize, drafted.pk).ruling == "P5"
    assert status(world.at(DEADLINE), voted) == "Accepted"
    assert ["Immutable" in step.failure for step in voted.steps.all()] == [True, False]


def test_what_a_draft_may_not_hold(world):
    draft(world, "Ada", title="Ada's hats")
    voting = rule(world, 301)
    for title, steps, why in [
        ("ADA\u2019S  HATS", [], "title is taken"),
        (" ", [], "needs a title"),
        ("B", [drafts.amend(voting, "Vote.")], "must declare"),
        ("B", [drafts.amend(voting, voting.prose, Declaration())], "just as it is"),
        ("B", [hats(), hats()], "Step 2: The number 311 is taken"),
        ("B", [drafts.enact(311, voting.title.upper(), "Vote.")], "title is taken by Rule 301"),
        ("B", [drafts.enact(311, "Hats", "H")], "text of 2 to"),
        ("B", [hats(400 + n) for n in range(21)], "at most 20 steps"),
    ]:
        assert why in str(world.refused("Ben", drafting.create, Draft(title, steps)))


def test_a_freeze_needs_confirming_and_is_then_allowed(world):
    voting = rule(world, 301)
    for step in (drafts.amend(voting, "Vote.", Declaration({"quorum": 7})), drafts.stub(voting)):
        prop = draft(world, "Ada", step)
        assert world.refused("Ada", drafting.finalize, prop.pk).ruling == "M2"
    world.do("Ada", drafting.finalize, prop.pk, confirmed=True)
    assert "freeze the rules" in page(world, prop, "Ben")
    assert not clerk.of(world.at(DEADLINE).game).runs(Automation.RESOLUTION)


def test_a_new_rule_is_told_when_precedence_is_against_it(world):
    quick = Declaration({"voting_days": 1})
    low, high = (draft(world, "Ada", drafts.enact(n, "Haste", "Hurry.", quick)) for n in (5, 311))
    assert ["doubtful" in page(world, prop) for prop in (low, high)] == [False, True]
