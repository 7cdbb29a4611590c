import pytest

from rigornomic.actions import overruling, trials
from rigornomic.models.cases import Decision
from rigornomic.models.citizens import Form
from tests.rigornomic import court
from tests.rigornomic.court import fresh, instant, pool, state

pytestmark = pytest.mark.second_pass


def test_s12_an_ordinary_cfj_in_a_short_week(world):
    world.at("2027-03-08T09:00:00-08:00")
    four = [world.citizen(name).pk for name in ("Ben", "Cy", "Dee", "Eve")]
    assert world.refused("Ada", trials.file, "Hats are red.", "", four).rule == 302
    case = court.file(world, "Cy")
    assert (str(case), state(world, case)) == ("CFJ #1", ("created", ""))
    assert pool(world, case) == ["F", "Ben", "Dee", "Eve"]

    world.at("2027-03-08T10:00:00-08:00").draw("F", case, "Ben")
    world.refused("Dee", trials.accept, case.pk)
    world.refused("Ben", trials.decide, case.pk, Decision.TRUE)

    world.at("2027-03-09T10:00:00-08:00").do("Ben", trials.accept, case.pk)
    assert state(world, case) == ("pending", "")

    world.at("2027-03-10T12:00:00-08:00").do("Ben", trials.decide, case.pk, Decision.TRUE)
    assert state(world, case) == ("judged", "true")
    assert fresh(world, case).in_force
    assert world.refused("Ben", trials.edit_reasoning, case.pk, "They look it.").rule == 306

    assert state(world.at("2027-03-17T11:59:59-07:00"), case) == ("judged", "true")
    assert state(world.at("2027-03-17T12:00:00-07:00"), case) == ("finalized", "true")
    assert world.refused("Cy", trials.appeal, case.pk).rule == 306


def test_s13_a_week_ending_in_the_missing_hour(world):
    case = court.heard(world.at("2027-03-06T09:00:00-08:00"))
    world.at("2027-03-07T02:30:00-08:00").do("Ben", trials.decide, case.pk, Decision.FALSE)
    assert state(world.at("2027-03-14T03:29:59-07:00"), case) == ("judged", "false")
    assert state(world.at("2027-03-14T03:30:00-07:00"), case) == ("finalized", "false")


@pytest.mark.parametrize("appealed", [False, True])
def test_s13_a_week_ending_in_the_doubled_hour(world, appealed):
    case = court.heard(world.at("2027-10-30T09:00:00-07:00"))
    world.at("2027-10-31T01:30:00-07:00").do("Ben", trials.decide, case.pk, Decision.FALSE)
    assert state(world.at("2027-11-07T01:45:00-07:00"), case) == ("judged", "false")
    if appealed:
        world.do("Cy", trials.appeal, case.pk)
    world.at("2027-11-07T01:30:00-08:00")
    assert state(world, case) == ("appealed" if appealed else "finalized", "false")


def test_s14_the_judge_never_accepts(world):
    case = court.file(world.at("2027-11-03T09:00:00-07:00"))
    world.at("2027-11-05T18:00:00-07:00").draw("F", case, "Ben")
    assert world.at("2027-11-08T23:59:59-08:00").citizen("Ben").alive

    assert world.at("2027-11-09T00:00:00-08:00").citizen("Ben").participation == "dormant"
    assert state(world, case) == ("created", "")
    assert pool(world, case)

    court.wake(world.at("2027-11-09T08:00:00-08:00"), "Ben")
    assert world.citizen("Ben").alive
    assert world.refused("Ben", trials.accept, case.pk).ruling == "C3"

    world.at("2027-11-09T09:00:00-08:00")
    assert world.draw("F", case, "Cy") == ["F", "Cy", "Dee", "Eve"]
    need = court.need(world, "Cy", case)
    assert (need.due, need.penalty) == (instant("2027-11-13T00:00:00-08:00"), "you go dormant")


def test_s15_a_chain_of_recusals(world):
    case = court.heard(world.at("2027-02-01T09:00:00-08:00"))
    world.at("2027-02-02T09:00:00-08:00").do("Ben", trials.decide, case.pk, Decision.UNDECIDED)
    assert state(world, case) == ("created", "")
    assert world.citizen("Ben").alive
    assert pool(world, case) == ["F", "Cy", "Dee", "Eve"]

    court.seat(world.at("2027-02-02T10:00:00-08:00"), case, "Cy")
    assert state(world, case) == ("pending", "")
    assert state(world.at("2027-02-03T09:00:00-08:00"), case) == ("pending", "")
    world.do("Cy", trials.decide, case.pk, Decision.UNDECIDED)
    assert pool(world, case) == ["F", "Ben", "Dee", "Eve"]


def test_s16_the_judge_accepts_then_vanishes(world):
    case = court.heard(world.at("2027-02-01T09:00:00-08:00"))
    world.at("2027-02-06T09:00:00-08:00").do("Ben", trials.edit_reasoning, case.pk, "Hmm.")
    assert court.need(world, "Ben", case).due == instant("2027-02-08T09:00:00-08:00")
    assert state(world.at("2027-02-08T08:59:59-08:00"), case) == ("pending", "")

    assert state(world.at("2027-02-08T09:00:00-08:00"), case) == ("finalized", "")
    assert not fresh(world, case).in_force
    assert world.citizen("Ben").alive
    world.refused("Ben", trials.decide, case.pk, Decision.TRUE)


@pytest.fixture
def four(world):
    court.sleep(world, "Dee", "Eve")
    return world.at("2027-02-01T09:00:00-08:00")


def test_s17_no_judge_at_trial(four):
    case = court.file(four, "F", "Ben", "Cy")
    assert state(four, case) == ("judged", "invalid")
    assert not four.game.draws.exists()
    assert state(four.at("2027-02-08T09:00:00-08:00"), case) == ("finalized", "invalid")


def test_s17_no_judge_on_appeal(four):
    case = court.heard(four, "F")
    four.at("2027-02-02T09:00:00-08:00").do("Ben", trials.decide, case.pk, Decision.TRUE)
    four.at("2027-02-03T09:00:00-08:00")
    page = court.page(four, "Cy", case)
    assert "Nobody could hear your appeal" in page
    assert "replaced by Invalid at once" in page
    four.do("Cy", trials.appeal, case.pk)
    assert state(four, case) == ("finalized", "invalid")


def test_s17_no_judge_after_a_recusal_on_appeal(four):
    case = court.heard(four)
    four.at("2027-02-02T09:00:00-08:00").do("Ben", trials.decide, case.pk, Decision.TRUE)
    four.at("2027-02-03T09:00:00-08:00").do("Cy", trials.appeal, case.pk)
    court.seat(four, case, "F")
    assert state(four, case) == ("considering", "true")

    four.at("2027-02-04T09:00:00-08:00").do("F", trials.decide, case.pk, Decision.UNDECIDED)
    assert state(four, case) == ("judged", "invalid")
    assert 'value="appeal"' in court.page(four, "Ada", case)
    assert state(four.at("2027-02-11T09:00:00-08:00"), case) == ("finalized", "invalid")


def test_s18_an_appeal_runs_out_of_time(world):
    case = court.heard(world.at("2027-02-01T09:00:00-08:00"))
    world.at("2027-02-02T09:00:00-08:00").do("Ben", trials.decide, case.pk, Decision.TRUE)
    assert fresh(world, case).in_force

    world.at("2027-02-03T12:00:00-08:00").do("Cy", trials.appeal, case.pk)
    assert state(world, case) == ("appealed", "true")
    assert not fresh(world, case).in_force
    assert pool(world, case) == ["F", "Dee", "Eve"]

    world.at("2027-02-03T13:00:00-08:00").draw("F", case, "Dee")
    assert world.at("2027-02-07T00:00:00-08:00").citizen("Dee").participation == "dormant"
    world.at("2027-02-07T09:00:00-08:00").draw("F", case, "Eve")
    need = court.need(world, "Eve", case)
    assert (need.due, need.penalty) == (instant("2027-02-10T12:00:00-08:00"), "")

    assert state(world.at("2027-02-10T12:00:00-08:00"), case) == ("finalized", "true")
    assert fresh(world, case).in_force
    assert world.at("2027-02-11T00:00:00-08:00").citizen("Eve").alive


@pytest.fixture
def settled(world):
    case = court.heard(world.at("2027-02-01T09:00:00-08:00"))
    world.at("2027-02-02T09:00:00-08:00").do("Ben", trials.decide, case.pk, Decision.TRUE)
    assert state(world.at("2027-02-09T09:00:00-08:00"), case) == ("finalized", "true")
    world.at("2027-03-01T09:00:00-08:00")
    return case


def test_s19_overruling(world, settled):
    court.oppose(world, settled, "F", "Ada", "Cy", "Dee")
    assert not fresh(world, settled).overruled
    world.do("Dee", overruling.vote, settled.pk, Form.YES)
    assert court.names(settled.disagreement.all()) == ["F", "Ada", "Cy"]
    court.oppose(world, settled, "Dee")
    assert court.names(settled.disagreement.all()) == ["F", "Ada", "Cy", "Dee"]
    assert world.refused("Eve", overruling.vote, settled.pk, Form.SO).ruling == "C10"

    court.sleep(world.at("2027-03-02T09:00:00-08:00"), "Eve")
    case = fresh(world, settled)
    assert (case.overruled, case.decision, case.in_force) == (True, "true", False)

    court.wake(world.at("2027-03-03T09:00:00-08:00"), "Eve")
    assert world.refused("Dee", overruling.vote, settled.pk, Form.YES).rule == 305
    assert fresh(world, settled).overruled


def test_s19_nobody_objecting_overrules_nothing(world, settled):
    court.sleep(world, "F", "Ada", "Cy", "Dee", "Eve")
    assert not fresh(world, settled).overruled
