"""The cast of the dated scenarios, acting as the views do."""

from datetime import datetime
from unittest.mock import patch

import pytest

from games.models import Person
from rigornomic.actions import citizens, draws, founding, game_transaction
from rigornomic.models.games import Game
from rigornomic.refusals import Barred
from tests.tables import Visitor

CAST = ("Ada", "Ben", "Cy", "Dee", "Eve")


class World:
    """Citizens go by their names, and Frankenstein by "F"."""

    def __init__(self, clock):
        self.clock = clock
        self.people = {}

    def at(self, instant):
        """Move the clock. As with a server that is down, nothing is caught up until it is read."""
        self.clock.move_to(datetime.fromisoformat(instant), tick=False)
        return self

    def person(self, name):
        if name not in self.people:
            self.people[name] = Person.objects.create(name=name)
        return self.people[name]

    def found(self, **options):
        self.game_id = founding.found(self.person("F"), name="Hats", **options).pk

    def join(self, name):
        monster = self.do("F", citizens.parent)
        return self.do(name, citizens.claim, monster.pk, self.person(name), name, True)

    @property
    def game(self):
        return game_transaction.catch_up(Game.objects.get(pk=self.game_id))

    def citizen(self, name):
        return self.game.citizens.get(name="Frankenstein" if name == "F" else name)

    def do(self, name, action, /, *args, **options):
        with game_transaction.acting(Game(pk=self.game_id), self.person(name).pk) as act:
            return action(act, *args, **options)

    def refused(self, name, action, /, *args, **options):
        """The refusal, which must cite its authority and log nothing."""
        before = self.game.last_entry
        with pytest.raises(Barred) as caught:
            self.do(name, action, *args, **options)
        assert caught.value.rule or caught.value.ruling
        assert self.game.last_entry == before
        return caught.value

    def draw(self, name, subject, result):
        """Draw with the result fixed, and return the names in the pool."""
        drawn, names = self.citizen(result), []

        def choose(pool):
            names.extend("F" if each.name == "Frankenstein" else each.name for each in pool)
            return pool[pool.index(drawn)]

        with patch.object(draws, "choose", choose):
            self.do(name, draws.draw, subject.kind, subject.pk)
        return names

    def browser(self, name):
        return Visitor(person=self.person(name))
