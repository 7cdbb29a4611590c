import pytest

from rigornomic.actions import changes, citizens, rulings
from rigornomic.forms.rulings import FORMS
from rigornomic.law import clerk
from rigornomic.law.clerk import Declaration
from rigornomic.models.rulings import nullifications
from tests.rigornomic.actions.test_rulings import FINDING, rule, rule_that, true_case
from tests.rigornomic.proposers import cast, hats, propose


def state(world):
    game = world.game
    return {
        "rules": [(r.pk, r.name, r.text, r.prose, r.mutable) for r in game.rules.standing()],
        "clerk": clerk.of(game),
        "citizens": list(game.citizens.values_list("name", "participation", "player")),
        "wins": list(game.cycles.exclude(winner=None).values_list("number", "winner")),
        "offices": [
            (o.pk, o.thing, o.origin, o.duties, o.status, list(o.holders.all()), o.succession)
            for o in game.offices.all()
        ],
        "proposals": [
            (p.status, p.open_to_votes, p.applied_at, list(p.votes.values_list("citizen", "form")))
            for p in game.proposals.all()
        ],
        "cases": [(c.status, c.decision, c.judge, c.in_force) for c in game.cases.all()],
        "nullified": [each.details for each in nullifications(game)],
    }


def voted_on(world):
    proposal = propose(world, "Ada", hats())
    cast(world, proposal, Dee="no")
    return proposal.pk


def won(world):
    rule_that(world, changes.Winner(world.citizen("Eve").pk))
    return world.game.cycles.get(number=1).pk


def office(world):
    return world.game.offices.get(origin=309).pk


def amendment(world):
    voting = rule(world, 301)
    return changes.Amendment(
        voting.pk, voting.prose, "Vote.", Declaration({"voting_days": 2}).to_json()
    )


EVERY_KIND = {
    "proposal accepted": lambda w: changes.ProposalStatus(voted_on(w), "accepted"),
    "proposal active": lambda w: changes.ProposalStatus(voted_on(w), "active"),
    "case false": lambda w: changes.CaseChange(true_case(w).pk, "finalized", "false"),
    "case overruled": lambda w: changes.CaseChange(true_case(w).pk, overruled=True),
    "citizen dormant": lambda w: changes.ParticipationChange(w.citizen("Eve").pk, "dormant"),
    "citizen dead": lambda w: changes.ParticipationChange(w.citizen("Eve").pk, "dead"),
    "cycle": lambda w: changes.Winner(w.citizen("Ben").pk),
    "withdraw_win": lambda w: changes.WithdrawnWin(won(w)),
    "holders": lambda w: changes.OfficeHolders(office(w), []),
    "office": lambda w: changes.OfficeStatus(office(w), "impeached"),
    "new_office": lambda w: changes.NewOffice("Hats"),
    "end_office": lambda w: changes.EndOffice(office(w)),
    "enact": lambda w: changes.Enactment(311, "Hats", "Hats are red."),
    "amend": amendment,
    "rename": lambda w: changes.Renaming(rule(w, 305).pk, 400, "Hats"),
    "transmute": lambda w: changes.Transmutation(rule(w, 110).pk, True),
    "destroy": lambda w: changes.Destruction(rule(w, 305).pk),
    "finding": lambda w: FINDING,
    "nullification": lambda w: changes.Nullification(30),
    "reversal": lambda w: changes.Reversal(rule_that(w, changes.Winner(w.citizen("Eve").pk)).pk),
}


def test_the_list_has_every_kind():
    kinds = {kind.key for kind in changes.Change.__subclasses__()}
    assert {name.split()[0] for name in EVERY_KIND} == kinds == FORMS.keys()


@pytest.mark.parametrize("kind", EVERY_KIND)
def test_every_kind_of_ruling_can_be_undone(world, kind):
    change = EVERY_KIND[kind](world)
    before = state(world)
    ruling = rule_that(world, change)
    assert state(world) != before or change == FINDING
    rule_that(world, changes.Reversal(ruling.pk))
    assert state(world) == before
    assert world.game.rulings.get(pk=ruling.pk).status == "reversed"


def test_a_reversal_leaves_what_has_changed_since(world):
    first = rule_that(world, amendment(world))
    rule_that(world, changes.Amendment(rule(world, 301).pk, "Vote.", "Vote often."))
    rule_that(world, changes.Reversal(first.pk))
    assert rule(world, 301).prose == "Vote often."
    assert "has changed since" in world.game.entries.get(event="ruling.outlasted").effect


def test_a_win_that_an_older_version_recorded_is_undone_from_the_log(world):
    ruling = rule_that(world, changes.Winner(world.citizen("Ben").pk))
    world.game.rulings.update(changed=None)
    rule_that(world, changes.Winner(world.citizen("Ada").pk), reverses_id=ruling.pk)
    assert state(world)["wins"] == [(1, world.citizen("Ada").pk)]


def test_nobody_gets_two_citizens_by_a_reversal(world):
    death = rule_that(world, changes.ParticipationChange(world.citizen("Eve").pk, "dead"))
    monster = world.do("F", citizens.parent)
    world.do("Eve", citizens.claim, monster.pk, world.person("Eve"), "Ida", True)
    grounds = {"reason": "Wrong.", "rule_id": rule(world, 301).pk}
    refusal = world.refused("Ben", rulings.record, changes.Reversal(death.pk), **grounds)
    assert "now plays Ida" in str(refusal)


def test_the_log_marks_an_entry_for_as_long_as_it_is_nullified(world):
    ada, code = world.browser("Ada"), world.game.code
    ruling = rule_that(world, changes.Nullification(world.game.last_entry))
    assert ada.get("rigornomic:log", code).text.count("Nullified by Ruling 1") == 1
    rule_that(world, changes.Reversal(ruling.pk))
    assert "Nullified by" not in ada.get("rigornomic:log", code).text
