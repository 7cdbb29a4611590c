"""Seating computer players, and games for one person that start at once."""

from collections.abc import Mapping
from contextlib import suppress

from django.db import transaction

from games import access, registry
from games.actions import people, rooms
from games.actions.locks import changing, lock_person
from games.engine.computer import Strength
from games.engine.refusals import Illegal, Refusal
from games.engine.table import Phase
from games.limits import quotas
from games.models import Person, Room, Seat
from games.registry import plugin_of


def add(room: Room, strength: Strength, number: int) -> None:
    """`number` is the empty seat that the host saw, so that a double tap adds one computer."""
    with changing(room) as room:
        if all(seat.number != number for seat in room.computers):
            rooms.seat_computer(room, strength)


@transaction.atomic
def start_game(
    player: Person,
    game: str,
    textbook: str = "",
    *,
    coached: bool = False,
    options: Mapping[str, object] | None = None,
) -> Room:
    """A game against the novice, which is an easy one unless `options` are given. One that is
    unfinished, in this book and with those options, is taken up again.

    Raises a `Refusal` if it is to be coached, and the player may have no aid now.
    """
    if coached and (reason := access.why_unaided(player)):
        raise Illegal(reason)
    lock_person(player.pk)
    hosted = Room.objects.filter(host=player, game=game, seats__strength=Strength.NOVICE)
    hosted = hosted.filter(coached=coached)
    asked = {**registry.table_games[game].textbook_options(textbook), **(options or {})}
    hosted = hosted.filter(**{f"{game}_setup__{name}": value for name, value in asked.items()})
    for room in hosted.exclude(phase__in=[Phase.LOBBY, Phase.FINISHED]):
        if room.against_computers and len(room.seated) == 2:
            return room
    room = rooms.new_room(player, game, textbook, coached=coached)
    _begin(room, options or plugin_of(room).easy_options, Strength.NOVICE)
    return room


@transaction.atomic
def start_set_game(
    player: Person, game: str, options: Mapping[str, object], against: Strength | None
) -> Room:
    """A game for an assignment. It has no host, who could remove the computer or end the game."""
    quotas.spend(quotas.ROOMS, player)
    room = Room.objects.create(game=game)
    registry.table_games[game].set_up(room)
    Seat.objects.create(room=room, number=1, person=player, name=player.name)
    _begin(room, options, against)
    return room


def _begin(room: Room, options: Mapping[str, object], against: Strength | None) -> None:
    setup = plugin_of(room).setup(room)
    for name, value in options.items():
        setattr(setup, name, value)
    setup.save()
    if against:
        rooms.seat_computer(room, against)
    rooms.begin(room)


def play_again(room: Room, stronger: bool, *, coached: bool = False) -> Room:
    """A rematch for a host with nobody to wait for."""
    assert room.host
    if coached and (reason := access.why_unaided(room.host)):
        raise Illegal(reason)
    with transaction.atomic():
        rematch = rooms.offer_rematch(room, room.host, coached=coached)
        if stronger and rematch.in_lobby and room.next_strength:
            rematch.seats.exclude(strength="").update(strength=room.next_strength)
    # If it cannot start as it is, its lobby lets the host change the options.
    with suppress(Refusal):
        rooms.start(rematch)
    return rematch


def rename(room: Room, seat: Seat, name: str) -> None:
    """Whoever starts from the front page need not have given a name."""
    with changing(room) as room:
        if not room.against_computers or seat.person is None:
            raise Illegal("A name can be changed only in a game against the computer.")
        if any(name.casefold() == other.name.casefold() for other in room.computers):
            raise Illegal(f"Someone here is already called {name}.")
        people.rename(seat.person, name)
        room.seats.filter(pk=seat.pk).update(name=name)
