"""The settings of rules 302 to 306, and their automations going manual and coming back."""

from fractions import Fraction

from rigornomic.actions import cases, trials
from rigornomic.law.clerk import Automation, EmptyPool
from rigornomic.models.cases import Decision
from tests.rigornomic import court
from tests.rigornomic.court import fresh, instant, pool, state
from tests.rigornomic.legislating import legislate


def awaits_ruling(world, case):
    return "Awaiting a ruling" in court.page(world, "Ada", case)


def rule(world, case, **change):
    world.do("F", cases.force, case, rule=303, by=world.citizen("F"), **change)


def test_the_number_of_defendants(world):
    legislate(world, {"max_defendants": 4})
    assert pool(world, court.file(world, "Ben", "Cy", "Dee", "Eve")) == ["F"]
    legislate(world, {"max_defendants": 0})
    world.refused("Ada", trials.file, "So.", "", [world.citizen("Ben").pk])


def test_fewer_days_to_accept_govern_a_running_clock(world):
    case = court.file(world)
    world.draw("F", case, "Ben")
    legislate(world.at("2027-01-17T10:00:00-08:00"), {"accept_days": 1})
    assert not world.citizen("Ben").alive
    assert fresh(world, case).waiting_since == instant("2027-01-17T10:00:00-08:00")


def test_without_the_penalty_a_late_judge_is_only_replaced(world):
    legislate(world, {"dormancy_penalty": False})
    case = court.file(world)
    world.draw("F", case, "Ben")
    assert court.need(world, "Ben", case).penalty == ""
    assert world.at("2027-01-19T00:00:00-08:00").citizen("Ben").alive
    assert pool(world, case) == ["F", "Cy", "Dee", "Eve"]


def test_barring_all_former_judges(world):
    case = court.file(world)
    for judge in ("Ben", "Cy"):
        court.seat(world, case, judge)
        world.do(judge, trials.decide, case.pk, Decision.UNDECIDED)
    legislate(world, {"bar_former_judges": True})
    assert pool(world, case) == ["F", "Dee", "Eve"]


def test_an_empty_pool_may_wait_and_the_poobah_is_not_blamed_for_it(world):
    legislate(world, {"empty_pool": EmptyPool.WAIT})
    court.sleep(world, "Dee", "Eve")
    case = court.file(world, "F", "Ben", "Cy")
    assert state(world.at("2027-02-01T09:00:00-08:00"), case) == ("created", "")
    assert "It waits for another" in court.page(world, "Ada", case)
    court.wake(world, "Dee")
    assert pool(world, case) == ["Dee"]
    assert court.need(world, "F", case).due == instant("2027-02-05T00:00:00-08:00")


def test_the_share_needed_to_overrule_is_rounded_up(world):
    case = court.judged(world)
    legislate(world, {"overrule_share": Fraction(1, 2)})
    court.oppose(world, case, "Ada", "Cy")
    assert not fresh(world, case).overruled
    court.oppose(world, case, "Dee")
    assert fresh(world, case).overruled


def test_the_lapse_period(world):
    case = court.judged(world)
    legislate(world, {"lapse_days": 2})
    assert state(world.at("2027-01-17T09:59:59-08:00"), case) == ("judged", "true")
    assert state(world.at("2027-01-17T10:00:00-08:00"), case) == ("finalized", "true")


def test_draws_go_manual_and_come_back(world):
    legislate(world, manual=[Automation.DRAWS])
    court.sleep(world, "Dee", "Eve")
    named, left, unheard = court.file(world), court.file(world), court.file(world, "F", "Ben", "Cy")
    assert cases.owed_draws(world.game) == []
    assert state(world, unheard) == ("created", "")
    assert awaits_ruling(world, named)

    rule(world, named, judge=world.citizen("Cy"))
    assert not awaits_ruling(world, named)
    world.do("Cy", trials.accept, named.pk)
    assert state(world, named) == ("pending", "")

    legislate(world, automatic=[Automation.DRAWS])
    assert pool(world, left) == ["F", "Ben", "Cy"]
    assert state(world, unheard) == ("judged", "invalid")


def test_time_outs_go_manual_and_come_back(world):
    legislate(world, manual=[Automation.TIME_OUTS])
    replaced, left = court.file(world), court.file(world)
    world.draw("F", replaced, "Cy")
    world.draw("F", left, "Ben")
    assert not awaits_ruling(world, left)
    assert world.at("2027-01-25T10:00:00-08:00").citizen("Ben").alive
    assert awaits_ruling(world, left)

    rule(world, replaced, status="created")
    assert pool(world, replaced) == ["F", "Ben", "Dee", "Eve"]

    legislate(world, automatic=[Automation.TIME_OUTS])
    assert not world.citizen("Ben").alive
    assert world.citizen("Cy").alive


def test_overruling_goes_manual_and_comes_back(world):
    ruled, left = court.judged(world), court.judged(world)
    legislate(world, manual=[Automation.OVERRULING])
    court.oppose(world, left, "F", "Ada", "Cy", "Dee", "Eve")
    assert fresh(world, left).in_force
    assert awaits_ruling(world, left)

    rule(world, ruled, overruled=True)
    assert (fresh(world, ruled).status, fresh(world, ruled).in_force) == ("finalized", False)

    legislate(world, automatic=[Automation.OVERRULING])
    assert fresh(world, left).overruled


def test_lapse_goes_manual_and_comes_back(world):
    case = court.judged(world)
    legislate(world, manual=[Automation.LAPSE])
    assert state(world.at("2027-02-01T09:00:00-08:00"), case) == ("judged", "true")
    assert awaits_ruling(world, case)
    legislate(world, automatic=[Automation.LAPSE])
    assert state(world, case) == ("finalized", "true")
    assert fresh(world, case).status_at == instant("2027-02-01T09:00:00-08:00")
