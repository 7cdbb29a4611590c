"""Shorthand for tests of offices."""

from datetime import datetime

from rigornomic.actions import (
    citizens,
    elections,
    game_transaction,
    impeachment,
    offices,
    tenures,
    trials,
)
from rigornomic.law.clerk import SETTINGS
from rigornomic.models.cases import Decision
from rigornomic.models.citizens import Form, Participation

PHRASE = SETTINGS["stasis_phrase"].initial
instant = datetime.fromisoformat


def randomness(world):
    return world.game.offices.get(origin=309)


def stasis_office(world):
    return world.game.offices.get(origin=310)


def short(citizens):
    return ["F" if citizen.name == "Frankenstein" else citizen.name for citizen in citizens]


def state(office):
    office.refresh_from_db()
    return office.status, sorted(short(office.holders.all()))


def needs(world, name):
    found = game_transaction.needs(world.game, [world.citizen(name)])
    return {need.what: need for need in found}


def sleep(world, *names):
    for name in names:
        world.do(name, citizens.fiat, Participation.DORMANT)


def wake(world, name):
    world.do(name, citizens.fiat, Participation.ALIVE)


def line_up(world, office, *names, by="F"):
    world.do(by, tenures.set_succession, office.pk, [world.citizen(name).pk for name in names])


def back(world, office, **ballots):
    for voter, candidates in ballots.items():
        for candidate in candidates.split():
            world.do(voter, elections.cast_ballot, office.pk, world.citizen(candidate).pk)


def vote_no(world, office, *names):
    for name in names:
        world.do(name, impeachment.vote, office.pk, Form.NO)


def new_office(world, thing="Hats", seats=1, holders=()):
    return world.do(
        "F",
        offices.create,
        thing,
        seats=seats,
        holders=[world.citizen(name) for name in holders],
        rule=world.game.rules.get(origin=307),
        by=world.citizen("F"),
    )


def rule_true(world, claim=PHRASE):
    case = world.do("Ada", trials.file, claim)
    world.draw("F", case, "Ben")
    world.do("Ben", trials.accept, case.pk)
    world.do("Ben", trials.decide, case.pk, Decision.TRUE)
    return case
