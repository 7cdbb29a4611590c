"""Short ways to bring a CFJ to each stage, and to read it back."""

from datetime import datetime

from rigornomic.actions import cases, citizens, game_transaction, overruling, trials
from rigornomic.models.cases import Decision
from rigornomic.models.citizens import Form, Participation


def file(world, *defendants, claim="Hats are red.", by="Ada"):
    return world.do(by, trials.file, claim, "", [world.citizen(name).pk for name in defendants])


def seat(world, case, judge):
    world.draw("F", case, judge)
    world.do(judge, trials.accept, case.pk)
    return case


def heard(world, *defendants, **options):
    return seat(world, file(world, *defendants, **options), "Ben")


def judged(world, *defendants, decision=Decision.TRUE, **options):
    case = heard(world, *defendants, **options)
    world.do("Ben", trials.decide, case.pk, decision)
    return case


def oppose(world, case, *names):
    for name in names:
        world.do(name, overruling.vote, case.pk, Form.NO)


def sleep(world, *names):
    for name in names:
        world.do(name, citizens.fiat, Participation.DORMANT)


def wake(world, name):
    world.do(name, citizens.fiat, Participation.ALIVE)


def fresh(world, case):
    return world.game.cases.get(pk=case.pk)


def state(world, case):
    case = fresh(world, case)
    return case.status, case.decision


def names(group):
    return ["F" if citizen.name == "Frankenstein" else citizen.name for citizen in group]


def pool(world, case):
    """None if no draw is owed."""
    owed = cases.owed_draws(world.game)
    return next((names(debt.pool) for debt in owed if debt.subject == case), None)


def need(world, name, case):
    needs = game_transaction.needs(world.game, [world.citizen(name)])
    return next((each for each in needs if each.subject == case), None)


def instant(text):
    return datetime.fromisoformat(text)


def page(world, name, case):
    return world.browser(name).get("rigornomic:case", world.game.code, case.number).text
