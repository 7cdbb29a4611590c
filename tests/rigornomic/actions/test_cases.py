"""Rules 302 to 306 beyond the dated scenarios."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rigornomic.actions import cases, citizens, overruling, trials
from rigornomic.actions.acts import Act
from rigornomic.models.cases import IN_FORCE, Case, Decision, Effect
from rigornomic.models.citizens import Form, Participation
from rigornomic.models.notices import Notice
from tests.rigornomic import court
from tests.rigornomic.court import fresh, pool, state


def test_a_filing_needs_a_claim_citizens_as_defendants_and_a_living_creator(world):
    assert world.refused("Ada", trials.file, " \n").ruling == "C1"
    assert world.refused("Ada", trials.file, "So.", "", [999_999]).rule == 302
    court.sleep(world, "Ada")
    assert world.refused("Ada", trials.file, "So.").rule == 103


def test_a_cfj_is_linked_to_the_rules_that_it_and_its_judge_cite(world):
    case = court.heard(world, claim="RULE 301 beats rules 101, 105 and 999, in 302 ways.")
    world.do("Ben", trials.edit_reasoning, case.pk, "But see rule\N{NO-BREAK SPACE}107.")
    assert [rule.number for rule in case.rules.all()] == [101, 105, 107, 301]


def test_a_no_voter_leaves_the_pool_until_they_recant(world):
    case = court.file(world)
    court.oppose(world, case, "Cy")
    assert world.refused("Cy", overruling.vote, case.pk, Form.NO).ruling == "C10"
    assert world.refused("Dee", overruling.vote, case.pk, Form.YES).ruling == "C10"
    assert pool(world, case) == ["F", "Ben", "Dee", "Eve"]
    world.do("Cy", overruling.vote, case.pk, Form.YES)
    assert "Cy" in pool(world, case)


def test_a_judges_no_is_not_counted_and_overruling_ends_a_hearing(world):
    case = court.heard(world)
    court.oppose(world, case, "Ben", "F", "Ada", "Cy", "Dee")
    assert state(world, case) == ("pending", "")
    court.oppose(world, case, "Eve")
    assert state(world, case) == ("finalized", "")
    assert world.refused("Ben", trials.decide, case.pk, Decision.TRUE).rule == 305


def test_drawing_the_last_silent_citizen_overrules(world):
    case = court.file(world)
    court.oppose(world, case, "F", "Ada", "Cy", "Dee", "Eve")
    assert not fresh(world, case).overruled
    world.draw("F", case, "Ben")
    assert fresh(world, case).overruled
    assert world.at("2027-02-01T09:00:00-08:00").citizen("Ben").alive


def test_a_judge_who_dies_runs_out_the_clock_and_stays_dead(world):
    case = court.file(world)
    world.draw("F", case, "Ben")
    world.do("Ben", citizens.fiat, Participation.DEAD)
    assert pool(world.at("2027-01-18T23:59:59-08:00"), case) is None
    assert pool(world.at("2027-01-19T00:00:00-08:00"), case) == ["F", "Cy", "Dee", "Eve"]
    assert world.citizen("Ben").participation == "dead"


def test_an_appellate_verdict_is_final_and_a_recusal_leaves_the_trial_verdict(world):
    case = court.judged(world, decision=Decision.FALSE)
    world.do("Ben", trials.appeal, case.pk)
    court.seat(world, case, "Cy")
    world.refused("Ben", trials.decide, case.pk, Decision.TRUE)
    world.do("Cy", trials.decide, case.pk, Decision.UNDECIDED)
    assert state(world, case) == ("appealed", "false")
    court.seat(world, case, "Dee")
    world.do("Dee", trials.decide, case.pk, Decision.TRUE, Effect.NULLIFICATION, "It never was.")
    case = world.game.cases.get(IN_FORCE)
    assert (case.status, case.effect) == ("finalized", "nullification")
    assert (case.judge_reasoning, case.appellate_reasoning) == ("", "It never was.")
    assert world.game.entries.get(number=case.ruled_true_entry).event == "case.decided"


def test_a_recusal_in_one_appeal_does_not_carry_to_the_next(world):
    court.sleep(world, "Dee", "Eve")
    case = court.judged(world)
    world.do("Cy", trials.appeal, case.pk)
    court.seat(world, case, "F")
    world.do("F", trials.decide, case.pk, Decision.UNDECIDED)
    world.do("Cy", trials.appeal, case.pk)
    assert state(world, case) == ("finalized", "invalid")


def test_everyone_hears_of_a_filing_and_a_verdict_and_the_parties_of_each_step(world):
    case = court.judged(world, "Cy")

    def told(event):
        entry = world.game.entries.get(event=event, target_id=case.pk)
        notices = Notice.objects.filter(text=entry.effect)
        return sorted(court.names(notice.player.citizen for notice in notices))

    assert told("case.filed") == ["Ben", "Cy", "Dee", "Eve", "F"]
    assert told("case.assigned") == ["Ada", "Ben", "Cy"]
    assert told("case.accepted") == ["Ada", "Cy"]
    assert told("case.decided") == ["Ada", "Cy", "Dee", "Eve", "F"]


@pytest.mark.parametrize(
    "change",
    [{"status": "pending"}, {"decision": "undecided"}, {"overruled": True, "status": "judged"}],
)
def test_a_ruling_cannot_leave_a_cfj_in_an_impossible_state(world, change):
    case = court.file(world)
    world.refused("F", cases.force, case, rule=303, by=world.citizen("F"), **change)


def test_finalized_cfjs_add_no_queries_to_a_write(world):
    case = court.judged(world)
    court.oppose(world, case, "Cy")

    def queries():
        game = world.game
        with CaptureQueriesContext(connection) as made:
            cases.settle(Act(game, game.last_entry_at))
            assert len(list(cases.timers(game))) == 1
        return len(made)

    before, cy = queries(), world.citizen("Cy")
    times = dict.fromkeys(("filed_at", "status_at", "waiting_since"), case.filed_at)
    old = {"game": case.game, "creator": cy, "status": "finalized", "draw_owed": False, **times}
    cy.cases_opposed.add(*Case.objects.bulk_create(Case(number=n, **old) for n in range(2, 300)))
    assert queries() == before
