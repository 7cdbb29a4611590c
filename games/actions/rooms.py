"""Opening a room, filling its seats and starting it."""

from itertools import count
from typing import Any

from django.db import transaction
from django.forms import ModelForm
from django.http import QueryDict
from django.utils import timezone

from games import access, quotas, registry
from games.actions import play
from games.actions.locks import changing, reread
from games.engine.computer import Strength
from games.engine.refusals import Illegal
from games.engine.table import REFEREE, Phase
from games.forms import RoomOptionsForm
from games.models import Person, Room, Seat
from games.tokens import new_token


@transaction.atomic
def open_room(host: Person, game: str) -> Room:
    """A new room with its host in seat 1, or the one in which the host already waits alone."""
    Person.objects.select_for_update(no_key=True).get(pk=host.pk)
    for room in Room.objects.filter(host=host, game=game, phase=Phase.LOBBY):
        seats = [(seat.number, seat.person_id, seat.name) for seat in room.all_seats]
        if seats == [(1, host.pk, host.name)]:
            return room
    return new_room(host, game)


def new_room(host: Person, game: str) -> Room:
    quotas.spend(quotas.ROOMS, host)
    room = Room.objects.create(host=host, game=game)
    registry.table_games[game].set_up(room)
    Seat.objects.create(room=room, number=1, person=host, name=host.name)
    return room


def join(room: Room, person: Person, as_referee: bool = False) -> None:
    with changing(room) as room:
        if room.seat_of(person):
            return
        _require_lobby(room)
        number = _free_seat(room, as_referee)
        if any(person.name.casefold() == seat.name.casefold() for seat in room.all_seats):
            raise Illegal(f"Someone here is already called {person.name}. Add an initial.")
        Seat.objects.create(room=room, number=number, person=person, name=person.name)


def seat_computer(room: Room, strength: Strength) -> None:
    """The caller holds the lock, or has only just made the room."""
    _require_lobby(room)
    taken = {seat.name.casefold() for seat in room.all_seats}
    names = ("Computer" if n == 1 else f"Computer {n}" for n in count(1))
    name = next(name for name in names if name.casefold() not in taken)
    number = _free_seat(room, as_referee=False)
    room.all_seats.append(room.seats.create(number=number, name=name, strength=strength))


def _free_seat(room: Room, as_referee: bool) -> int:
    if not as_referee:
        if len(room.seated) == room.rules.players[-1]:
            raise Illegal(f"This table is full: it seats {len(room.seated)}.")
        return len(room.seated) + 1
    if not room.rules.has_referee:
        raise Illegal(f"{room.rules.title} has no seat for a referee.")
    if room.referee:
        raise Illegal(f"{room.referee.name} is already the referee.")
    return REFEREE


@transaction.atomic
def become_referee(room: Room, seat: Seat) -> None:
    assert seat.person
    leave(room, seat)
    join(room, seat.person, as_referee=True)


def leave(room: Room, seat: Seat, bar: bool = False) -> None:
    """Give up a seat before the game starts."""
    with changing(room) as room:
        _require_lobby(room)
        room.seats.filter(pk=seat.pk).delete()
        if bar and seat.person:
            room.barred.add(seat.person)
        for number, other in enumerate(room.seated, 1):
            other.number = number
            other.save(update_fields=["number"])


def remove(room: Room, seat: Seat) -> None:
    if room.in_lobby:
        leave(room, seat, bar=seat.person_id != room.host_id)
    else:
        play.perform(room, room.rules.removal(seat.number), new_token())
        with changing(room):
            room.seats.filter(pk=seat.pk).update(removed=True)


def close(room: Room) -> None:
    with changing(room) as room:
        _require_lobby(room)
        room.delete()


def options_forms(room: Room, data: QueryDict | None = None) -> "list[ModelForm[Any]]":
    game = room.rules
    return [game.setup_form(data, instance=game.setup(room)), RoomOptionsForm(data, instance=room)]


def set_options(room: Room, data: QueryDict) -> "list[ModelForm[Any]]":
    """Store the options if all are valid. The forms come back, with any errors."""
    with changing(room) as room:
        _require_lobby(room)
        forms = options_forms(room, data)
        if not any(form.errors for form in forms):
            for form in forms:
                form.save()
    return forms


def start(room: Room) -> None:
    begin(room)
    play.catch_up(reread(room))


def begin(room: Room) -> None:
    """Start without dealing, which is too slow for a caller with a lock. The first reader deals."""
    with changing(room) as room:
        if not room.in_lobby:
            return
        if not room.people and room.host_id is None:
            raise Illegal("A table needs a person, as a player or as its host.")
        alone = room.rules.has_solitaire and len(room.seated) == 1 and not room.computers
        if len(room.seated) not in room.rules.players and not alone:
            raise Illegal(f"{room.rules.title} needs at least {room.rules.players[0]} players.")
        if room.computers and not room.ladder_table:
            if reason := access.why_no_computers(room):
                raise Illegal(reason)
            quotas.require_free_computer(room)
        if not room.lesson:
            room.rules.prepare(room)
        room.started_at = timezone.now()
        play.record_standing(room, room.rules.opening(room), new_stage=True)


def stop(room: Room) -> None:
    """End a game where it stands, with no result. The caller holds the lock."""
    room.phase, room.finished_at = Phase.FINISHED, timezone.now()
    room.deadline = room.paused_at = room.time_left = None
    room.save()
    room.seats.update(waited_since=None)


def end(room: Room, token: str) -> None:
    if room.rules.host_ending is None:
        raise Illegal(f"A host cannot end a game of {room.rules.title}.")
    play.perform(room, room.rules.host_ending, token)


def offer_rematch(seen: Room) -> Room:
    """A room with the same options, in which whoever moved first now moves last."""
    with changing(seen) as room:
        room.borrow_from(seen)
        if not room.finished:
            raise Illegal("Finish this game first.")
        if rematch := room.next_room:
            return rematch
        options = {name: getattr(room, name) for name in RoomOptionsForm.base_fields}
        quotas.spend(quotas.ROOMS, room.host)
        rematch = Room.objects.create(host=room.host, game=room.game, follows=room, **options)
        room.rules.set_up(rematch, like=room)
        seats = dict(enumerate(room.seated[1:] + room.seated[:1], 1))
        if room.referee:
            seats[REFEREE] = room.referee
        Seat.objects.bulk_create(
            Seat(
                room=rematch,
                number=number,
                person_id=seat.person_id,
                name=seat.name,
                strength=seat.strength,
            )
            for number, seat in seats.items()
        )
    return rematch


def _require_lobby(room: Room) -> None:
    if not room.in_lobby:
        raise Illegal("This game has already started.")
