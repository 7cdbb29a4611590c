"""Rooms outside class hours, most of them left in the middle of a game."""

from itertools import islice
from random import Random

from games import registry
from games.actions import opponents, play, presence, reviews, rooms
from games.engine.computer import Strength
from games.lib.form_tokens import new_token
from games.models import Person
from games.registry import plugin_of
from plainlang.actions import matches, notepad
from plainlang.engine import lines as plainlang_lines
from plainlang.engine.matchfile import read_match
from plainlang.models.matches import Audience, Visibility
from tests.chores import drain
from tests.tables import fresh, lobby
from tests.validity.table import OPTIONS, move, started
from validity.engine.lines import read_action
from validity.models import Setup
from validity.plugin.demo import THIRD_DEAL

UNFINISHED_AFTER = (2, 5)
PETS = "Title: Small pets\na. it is a cat\nb. it is small\nc. it may stay\nNorm: a & b > c"
PROVISION = "A small cat may stay."


def fill(cast):
    _coach(cast.guest)
    _play_set_premisses(cast.account, cast.guest)
    _turn_someone_away(cast.account, cast.guest)
    _leave_drafts(cast.guest, cast.student)
    cast.account.post("learn", "validity")
    cast.account.keep_address(write_a_match(cast.account, Visibility.PUBLIC).get_absolute_url())
    for game in registry.understudies:
        for actions in UNFINISHED_AFTER:
            _begin(game, actions)


def write_a_match(author, visibility):
    return matches.create(
        author.person, read_match(PETS), PROVISION, Audience(visibility), new_token()
    )


def leave_a_review_waiting(cast):
    room = started(cast.account, cast.guest)
    cast.guest.act(room, "resign")
    reviews.ask_for(fresh(room), cast.account.person)


def _state(room):
    return plugin_of(room).fold(fresh(room))


def _begin(game, actions):
    host, guest = (Person.objects.create(name=name) for name in ("Host", "Guest"))
    room = rooms.new_room(host, game)
    rooms.join(room, guest)
    Setup.objects.filter(room=room).update(deal=Setup.Deal.PICKED, squares=THIRD_DEAL)
    rooms.start(room)
    script = registry.understudies[game].play(lambda: _state(room), {1: 1, 2: 1}, Random(0))
    for action in islice(script, actions):
        play.perform(fresh(room), action, new_token())
    assert not fresh(room).finished


def _coach(player):
    """No row can hold `e i`. That flub is taken back, and then made again."""
    options = {**OPTIONS, "check_steps": True, "squares": "- & v -> -> x x x y y y i i e"}
    room = opponents.start_game(player.person, "validity", coached=True, options=options)
    play.catch_up(fresh(room))
    for line in ("1 necessary e", "2 reject y"):
        play.perform(fresh(room), read_action(line), new_token())
    for takes_it_back in (True, False):
        move(player, room, "i", "necessary 1 right")
        drain()
        if takes_it_back:
            player.post("held_move", room.code, take_back=room.held_moves.get().pk)
    assert room.held_moves.exclude(warning="").count() == 2
    player.keep("room", room.code)


def _play_set_premisses(host, guest):
    """In forall x, with the computer thinking for both, and then reviewed."""
    room = play.catch_up(started(host, guest, textbook="forallx", deal="premisses", squares=""))
    game = plugin_of(room)
    while waiting := game.engine.standing(state := _state(room)).waiting:
        seat = min(waiting)
        action = game.player(game.engine.view_for(state, seat), seat, Strength.STUDENT, 0)
        play.perform(fresh(room), action, new_token())
    reviews.ask_for(fresh(room), host.person)
    drain()
    host.keep("replay", room.code)


def _turn_someone_away(host, guest):
    room = lobby(host, guest, game="plainlang")
    rooms.remove(room, fresh(room).seat_of(guest.person))
    host.keep("room", room.code)


def _leave_drafts(host, guest):
    room = started(host, guest, textbook="forallx")
    move(host, room, "-", "necessary")
    move(guest, room, "i", "necessary 1 right")
    host.act(room, "challenge complete", seen=2)
    host.post("validity:draft", room.code, proof="| x ∧ ¬x :AS\n| x :∧E 1")
    presence.note_watcher(fresh(room), Person.objects.create(name="Watcher").pk)
    host.keep("room", room.code)

    room = lobby(guest, host, game="plainlang")
    rooms.start(room)
    play.catch_up(fresh(room))
    seat = fresh(room).seat_of(guest.person)
    notepad.save_notes(seat, "Is b needed? ¬a → c")
    notepad.save_draft(seat, plainlang_lines.read_action(f"{seat.number} solution ab"))
    guest.keep("room", room.code)
