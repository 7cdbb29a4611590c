import pytest

from rigornomic.actions import changes, citizens, game_transaction, rulings, trials
from rigornomic.law import clerk
from rigornomic.law.clerk import Declaration
from rigornomic.models.cases import Decision
from rigornomic.models.citizens import Participation
from rigornomic.models.notices import Notice
from rigornomic.models.rulings import nullifications
from tests.rigornomic.legislating import enact
from tests.rigornomic.scenarios import CAST

FINDING = changes.Finding("Ada owns the hat.")


def rule(world, number):
    return world.game.rules.get(number=number)


def record(world, change, name="Ben", **grounds):
    if "case_id" not in grounds:
        grounds.setdefault("rule_id", rule(world, 301).pk)
    return world.do(name, rulings.record, change, reason="It says so.", **grounds)


def rule_that(world, change, **grounds):
    return world.do("Cy", rulings.countersign, record(world, change, **grounds).pk)


def true_case(world):
    case = world.do("Ada", trials.file, "Hats exist.")
    world.draw("F", case, "Ben")
    world.do("Ben", trials.accept, case.pk)
    world.do("Ben", trials.decide, case.pk, Decision.TRUE)
    return case


def needing(world, ruling):
    found = game_transaction.needs(world.game, list(world.game.citizens.all()))
    return {need.citizen_id for need in found if need.subject == ruling}


def test_a_ruling_changes_nothing_until_a_second_citizen_signs(world):
    ruling = record(world, changes.ParticipationChange(world.citizen("Eve").pk, "dormant"))
    assert world.citizen("Eve").alive
    assert not world.game.entries.filter(event="ruling.effective")
    assert not Notice.objects.filter(text__contains="took effect")
    assert len(needing(world, ruling)) == 5
    assert world.citizen("Ben").pk not in needing(world, ruling)
    world.refused("Ben", rulings.countersign, ruling.pk)

    world.do("Cy", rulings.countersign, ruling.pk)
    assert not world.citizen("Eve").alive
    entry = world.game.entries.get(event="ruling.effective")
    assert (entry.is_recorded, entry.producer, entry.revision.number) == (True, "Ben", 301)
    assert Notice.objects.filter(text=entry.effect).count() == 5
    assert not needing(world, ruling)
    world.refused("Dee", rulings.countersign, ruling.pk)


def test_the_signature_is_waived_for_the_only_living_citizen(world):
    earlier = record(world, FINDING, "F")
    for name in CAST:
        world.do(name, citizens.fiat, Participation.DORMANT)
    world.refused("Ada", rulings.countersign, earlier.pk)
    assert record(world, FINDING, "F").status == "effective"
    signed = world.do("F", rulings.countersign, earlier.pk)
    assert (signed.status, signed.countersigner) == ("effective", None)


def test_a_player_cannot_sign_their_own_ruling_as_a_new_citizen(world):
    ruling = record(world, FINDING)
    world.do("Ben", citizens.fiat, Participation.DEAD)
    monster = world.do("F", citizens.parent)
    world.do("Ben", citizens.claim, monster.pk, world.person("Ben"), "Ida", True)
    world.refused("Ben", rulings.countersign, ruling.pk)
    assert world.do("Cy", rulings.withdraw, ruling.pk).status == "withdrawn"


def test_only_its_living_recorder_withdraws_it(world):
    ruling = record(world, FINDING)
    world.refused("Cy", rulings.withdraw, ruling.pk)
    world.do("Ben", rulings.withdraw, ruling.pk)
    world.refused("Cy", rulings.countersign, ruling.pk)


def test_it_is_checked_when_recorded_and_again_when_signed(world):
    grounds = {"reason": "Because.", "rule_id": rule(world, 301).pk}
    world.refused("Ben", rulings.record, changes.Enactment(301, "Hats", "Red."), **grounds)
    world.refused("Ben", rulings.record, changes.Nullification(9999), **grounds)
    world.refused("Ben", rulings.record, FINDING, reason="No authority.")
    ruling = record(world, changes.Enactment(311, "Hats", "Hats are red."))
    hats = enact(world, 311, "Caps", "Caps are blue.")
    world.refused("Cy", rulings.countersign, ruling.pk)

    stale = record(world, changes.Amendment(hats.pk, hats.prose, "Caps are green."))
    rule_that(world, changes.Amendment(hats.pk, hats.prose, "Caps are pink."))
    assert "amended since" in str(world.refused("Cy", rulings.countersign, stale.pk))

    baseless = record(world, FINDING, rule_id=hats.pk)
    rule_that(world, changes.Destruction(hats.pk))
    assert "destroyed" in str(world.refused("Cy", rulings.countersign, baseless.pk))


def test_a_ruling_is_flagged_while_its_cfj_has_no_force(world):
    case = true_case(world)
    ruling = rule_that(world, changes.Nullification(1), case_id=case.pk)
    late = record(world, FINDING, case_id=case.pk)
    world.do("Cy", trials.appeal, case.pk)
    assert world.game.rulings.get(pk=ruling.pk).flagged
    assert world.refused("Cy", rulings.countersign, late.pk).ruling == "C11"
    rule_that(world, changes.CaseChange(case.pk, status="finalized"))
    assert not world.game.rulings.get(pk=ruling.pk).flagged


def test_a_reversal_is_a_new_ruling(world):
    first = rule_that(world, changes.Nullification(1))
    grounds = {"reason": "Again.", "rule_id": rule(world, 301).pk}
    world.refused("Ben", rulings.record, changes.Nullification(1), **grounds)
    rule_that(world, FINDING, reverses_id=first.pk)
    assert [each.status for each in world.game.rulings.all()] == ["reversed", "effective"]
    assert not nullifications(world.game)
    world.refused("Ben", rulings.record, FINDING, reverses_id=first.pk, **grounds)


def test_a_ruling_carries_a_declaration(world):
    voting = rule(world, 301)
    declaration = Declaration({"voting_days": 2}).to_json()
    ruling = record(world, changes.Amendment(voting.pk, voting.prose, "Vote.", declaration))
    assert clerk.of(world.game).voting_days == 7
    world.do("Cy", rulings.countersign, ruling.pk)
    assert clerk.of(world.game).voting_days == 2


@pytest.mark.parametrize("participation", [Participation.DORMANT, Participation.DEAD])
def test_only_the_living_record(world, participation):
    world.do("Ben", citizens.fiat, participation)
    world.refused("Ben", rulings.record, FINDING, reason="So.", rule_id=rule(world, 301).pk)
