"""Awards, wins and resets: house rulings E1 to E8."""

from datetime import timedelta
from unittest.mock import patch

import pytest

from rigornomic.actions import (
    changes,
    citizens,
    cycles,
    game_transaction,
    overruling,
    rules,
    rulings,
    trackers,
    trials,
)
from rigornomic.law.clerk import Declaration
from rigornomic.models.citizens import Participation
from rigornomic.proposing import drafts, previews
from rigornomic.ruleset.effects import Award, Reset, Win, so_many
from tests.rigornomic.legislating import CAUSE, enact, legislate
from tests.rigornomic.proposers import cast, hats, propose, rule

DAILY = Award("period", "Points", "1", days=1)


def declare(world, number, *declared):
    return enact(world, number, f"Scores {number}", "We score.", Declaration(effects=declared))


def points(world, name="Points"):
    cells = world.game.trackers.get(name=name).cells.exclude(value="0")
    return {cell.citizen.name: int(cell.value) for cell in cells}


def give(world, name, change, tracker="Points"):
    pk = world.game.trackers.get(name=tracker).pk
    world.do("F", trackers.edit, pk, world.citizen(name).pk, change, version=0, comment="By hand")


def winners(world):
    return [cycle.winner and cycle.winner.name for cycle in world.game.cycles.all()]


def wait(world, days):
    world.clock.shift(timedelta(days=days))


def rule_that(world, change, **options):
    cited = rule(world, 102).pk
    ruling = world.do("Dee", rulings.record, change, reason="So.", rule_id=cited, **options)
    return world.do("Eve", rulings.countersign, ruling.pk)


def last(world, event):
    return world.game.entries.filter(event=event).last()


def become(world, name, participation):
    citizen = world.citizen(name)
    world.do(name, citizens.set_participation, citizen, participation, rule=109, why="chose to")


@pytest.mark.parametrize(
    ("typed", "read"),
    [("+10", "10"), (" − 5", "-5"), ("1,000", "1000"), ("- D6 + 1", "-1d6+1"), ("７", "7")],
)
def test_an_amount_is_read_as_people_type_it(typed, read):
    declaration = Declaration(effects=(Award("vote", " Gold  stars ", typed),))
    assert declaration.effects == (Award("vote", "Gold stars", read),)
    assert Declaration.from_json(declaration.to_json()) == declaration


@pytest.mark.parametrize("typed", ["", "0", "1,5", "2.5", "ten", "d1", "--3", "9" * 10])
def test_an_amount_that_cannot_be_followed_is_refused(typed):
    with pytest.raises(ValueError, match=r"\w"):
        Award("vote", "Points", typed)


def test_a_proposal_earns_under_the_rules_that_it_found(world):
    awards = (Award("accepted", "Points", "10"), Award("rejected", "Points", "-3"))
    propose(world, "Ada", drafts.enact(311, "Scores", "We score.", Declaration(effects=awards)))
    propose(world, "Ben", hats(312))
    cast(world, propose(world, "Cy", hats(313)), Ada="no")
    become(world, "Ben", Participation.DORMANT)
    wait(world, 8)
    assert points(world) == {"Ben": 10, "Cy": -3}
    assert rule(world, 311).text.endswith("is Rejected, its creator loses 3 Points.")
    assert last(world, "tracker.awarded").producer == "Rule 311"

    propose(world, "Dee", drafts.stub(rule(world, 311)), confirmed=True)
    propose(world, "Eve", hats(314))
    wait(world, 8)
    assert points(world) == {"Ben": 10, "Cy": -3, "Dee": 10}


def test_votes_cannot_be_farmed(world):
    legislate(world, {"vote_changes": True})
    declare(world, 311, Award("vote", "Points", "1"))
    proposal = propose(world, "Ada", hats(312))
    for form in ("yes", "no", "yes"):
        cast(world, proposal, Ben=form)
    for status in ("active", "finalized"):
        rule_that(world, changes.ProposalStatus(proposal.pk, status))
    cast(world, proposal, Ben="so", Cy="no")
    assert points(world) == {"Ben": 1, "Cy": 1}


def test_judges_keep_their_award_through_appeal_and_overruling(world):
    declare(world, 311, Award("judged", "Points", "5"))
    case = world.do("Ada", trials.file, "Hats are red.")
    for judge, decision in (("Eve", "undecided"), ("Ben", "true"), ("Cy", "false")):
        world.draw("F", case, judge)
        world.do(judge, trials.accept, case.pk)
        world.do(judge, trials.decide, case.pk, decision)
        if judge == "Ben":
            world.do("Ada", trials.appeal, case.pk)
    for name in ("F", "Ada", "Dee", "Eve"):
        world.do(name, overruling.vote, case.pk, "no")
    assert last(world, "case.overruled")
    assert points(world) == {"Ben": 5, "Cy": 5}


def test_precedence(world):
    declare(world, 313, Award("vote", "Points", "100"), Win("Points", 5))
    declare(world, 312, Award("vote", "points", "10", alone=True), Win("Points", 500))
    declare(world, 311, Award("vote", "Points", "1"))
    proposal = propose(world, "Ada", hats(320))
    cast(world, proposal, Ben="yes")
    assert (points(world), winners(world)) == ({"Ben": 11}, [None])
    page = world.browser("Ada").get("rigornomic:rule", world.game.code, 313).text
    assert page.count("Rule 312 takes precedence.") == 2

    world.do("F", rules.transmute, CAUSE, rule(world, 313), False)
    cast(world, proposal, Cy="yes")
    assert (points(world), winners(world)) == ({"Ben": 11, "Cy": 111}, ["Ben", "Cy", None])


def test_an_amendment_replaces_or_stops_an_effect_and_keeps_the_rest(world):
    vote = Award("vote", "Points", "1")
    scores = declare(world, 311, vote, DAILY, Reset("Points"))
    change = Declaration(effects=(Award("vote", "Points", "2"),), ended=(DAILY,))
    world.do("F", rules.amend, CAUSE, scores, "We score.", change)
    assert rule(world, 311).effects == [*change.effects, Reset("Points")]
    cast(world, propose(world, "Ada", hats(312)), Ben="yes")
    wait(world, 3)
    assert points(world) == {"Ben": 2}
    assert "Rule 311" in str(world.refused("Ada", trackers.retire, scores.trackers.get().pk, "No"))


def test_a_win_with_no_reset_takes_one_cycle(world):
    declare(world, 311, Win("Points", 10), Win("Gold", 10))
    give(world, "Ada", "+12")
    give(world, "Ada", "+12")
    assert winners(world) == ["Ada", None]
    give(world, "Ben", "+10")
    give(world, "Ada", "-20")
    give(world, "Ada", "+6")
    assert winners(world) == ["Ada", "Ben", "Ada", None]


def test_a_tie_waits_for_a_leader_and_the_reset_precedes_the_next_cycle(world):
    declare(world, 311, DAILY, Win("Points", 2), Reset("Points"))
    become(world, "Eve", Participation.DORMANT)
    wait(world, 3)
    assert (winners(world), points(world).get("Eve")) == ([None], None)
    give(world, "Cy", "+1")
    assert (winners(world), points(world)) == (["Cy", None], {})
    events = [entry.event for entry in world.game.entries.reverse()[:5]]
    assert events[::-1] == [
        *("tracker.tied", "tracker.edited", "cycle.won", "tracker.reset", "cycle.opened")
    ]


def test_an_outage_pays_every_period_when_it_ended(world):
    world.at("2027-03-10T10:00:00-08:00")
    declare(world, 311, Award("period", "Points", "1d6+10", days=2))
    world.at("2027-03-18T10:00:00-07:00")
    ends = world.game.entries.filter(event="award.period")
    assert [f"{entry.at:%d %H}" for entry in ends] == ["13 08", "15 07", "17 07"]
    assert all(33 <= value <= 48 for value in points(world).values())
    paid = last(world, "tracker.awarded")
    assert (paid.at, paid.caught_up) == (ends.last().at, True)
    assert "rolled 1d6+10" in paid.effect


def test_periods_rest_with_an_abandoned_game_and_stop_when_deadlines_are_manual(world):
    declare(world, 311, DAILY)
    with patch.object(game_transaction, "UNATTENDED_ENTRIES", 20):
        wait(world, 300)
        assert (points(world)["Ada"], world.game.next_due) == (3, None)
        legislate(world, manual=["chronology"])
    wait(world, 30)
    assert points(world)["Ada"] == 4


def test_rulings_undo_and_restore_an_award_without_a_new_roll(world):
    declare(world, 311, Award("accepted", "Points", "1d1000"), Award("rejected", "Points", "-1"))
    proposal = propose(world, "Ada", hats(312))
    wait(world, 8)
    rolled, award = points(world)["Ada"], last(world, "tracker.awarded")
    rule_that(world, changes.ProposalStatus(proposal.pk, "rejected"))
    assert points(world) == {"Ada": -1}
    rule_that(world, changes.ProposalStatus(proposal.pk, "accepted"))
    give(world, "Ada", "+7")
    nullifying = rule_that(world, changes.Nullification(award.number))
    assert points(world) == {"Ada": 7}
    rule_that(world, changes.Finding("It did happen."), reverses_id=nullifying.pk)
    assert points(world) == {"Ada": rolled + 7}


def test_undoing_a_win_undoes_its_reset_and_does_not_win_again(world):
    declare(world, 311, Award("vote", "Points", "5"), Win("Points", 10), Reset("Points"))
    give(world, "Ada", "+6")
    give(world, "Ben", "+3")
    proposal = propose(world, "Cy", hats(312))
    cast(world, proposal, Ada="yes")
    vote = last(world, "proposal.voted")
    cast(world, proposal, Ben="yes")
    world.do("F", cycles.withdraw_win, world.game.cycles.first(), 110, None)
    assert (winners(world), points(world)) == ([None, None], {"Ada": 11, "Ben": 8})
    rule_that(world, changes.Nullification(vote.number))
    assert points(world) == {"Ada": 6, "Ben": 8}


def test_what_a_reset_has_wiped_is_not_taken_again(world):
    declare(world, 311, Award("vote", "Points", "5"), Win("Points", 5), Reset("Points"))
    cast(world, propose(world, "Cy", hats(312)), Ada="yes")
    rule_that(world, changes.Nullification(last(world, "tracker.awarded").number))
    assert (winners(world), points(world)) == (["Ada", None], {})


def test_voters_are_warned_of_what_the_sentences_leave_out(world):
    declare(world, 311, Win("Points", 100))
    declaration = Declaration(effects=(Win("Points", 50), Win("Pionts", 5)))
    [effect] = previews.foresee(world.game, [drafts.enact(312, "Race", "Run.", declaration)])
    warnings = " ".join(effect.warnings)
    assert "Pionts would be a new tracker, beside Points." in warnings
    assert "would do nothing. Rule 311 takes precedence." in warnings
    assert "No rule resets Pionts." in warnings


def test_the_editor_declares_them_and_keeps_what_was_typed(world):
    ada, code = world.browser("Ada"), world.game.code
    row = {"does": "period", "tracker": "Points", "amount": "two", "days": "3", "value": "junk"}
    fields = {"steps": 1, "version": 0, "title": "Pay", "action": "save", "step1-kind": "enact"}
    fields |= {"step1-number": 311, "step1-title": "Pay", "step1-text": "We are paid."}
    fields |= {f"step1-declared-effect2-{name}": value for name, value in row.items()}
    page = ada.post("rigornomic:new_proposal", code, **fields).text
    assert 'value="two"' in page
    assert "Write a whole number" in page

    fields["step1-declared-effect2-amount"] = "2 D6"
    assert ada.post("rigornomic:new_proposal", code, **fields).status_code == 302
    sentence = "After every 3 complete days, each living citizen gains a roll of 2d6 in Points."
    assert sentence in ada.get("rigornomic:proposal", code, 1).text
    assert 'value="2d6"' in ada.get("rigornomic:edit_proposal", code, 1).text


@pytest.mark.parametrize(
    ("number", "tracker", "words"),
    [(1, "Points", "1 Point"), (2, "Points", "2 Points"), (1, "Kudos", "1 in Kudos")],
)
def test_one_of_something_is_never_a_plural(number, tracker, words):
    assert so_many(number, tracker) == words
