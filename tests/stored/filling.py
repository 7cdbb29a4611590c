"""What goes into a stored database: the demo, and what the demo lacks. Django must be set up."""

from itertools import islice
from random import Random

from games import registry
from games.actions import play, rooms
from games.demo import term
from games.lib.form_tokens import new_token
from games.models import Person, Room
from games.registry import plugin_of
from validity.models import Setup
from validity.plugin.demo import THIRD_DEAL

WEEKS = 2
UNFINISHED_AFTER = (2, 5)


def fill():
    term.build(WEEKS)
    for game in registry.understudies:
        for actions in UNFINISHED_AFTER:
            _play(game, actions)


def _play(game, actions):
    host, guest = (Person.objects.create(name=name) for name in ("Host", "Guest"))
    room = rooms.new_room(host, game)
    rooms.join(room, guest)
    Setup.objects.filter(room=room).update(deal=Setup.Deal.PICKED, squares=THIRD_DEAL)
    rooms.start(room)

    def fresh():
        return Room.objects.get(pk=room.pk)

    script = registry.understudies[game].play(
        lambda: plugin_of(room).fold(fresh()), {1: 1, 2: 1}, Random(0)
    )
    for action in islice(script, actions):
        play.perform(fresh(), action, new_token())
    assert not fresh().finished
