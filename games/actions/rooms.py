"""Opening a room, filling its seats and starting it."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

from django.db import transaction
from django.forms import ModelForm
from django.http import QueryDict
from django.utils import timezone

from games import access, registry
from games.actions import play
from games.actions.locks import announce, changing, lock_person, reread
from games.engine.computer import Strength
from games.engine.refusals import Illegal
from games.engine.table import REFEREE, Phase
from games.lib.form_tokens import new_token
from games.limits import quotas
from games.models import Person, Room, Seat, ladder_table
from games.play import rematches
from games.play.room_options import RoomOptionsForm, options_forms
from games.registry import plugin_of


@transaction.atomic
def open_room(host: Person, game: str, textbook: str = "") -> Room:
    """A new room with its host in seat 1, or the one in which the host already waits alone."""
    lock_person(host.pk)
    for room in Room.objects.filter(host=host, game=game, phase=Phase.LOBBY):
        seats = [(seat.number, seat.person_id, seat.name) for seat in room.all_seats]
        if seats == [(1, host.pk, host.name)]:
            return room
    return new_room(host, game, textbook)


def new_room(host: Person, game: str, textbook: str = "", *, coached: bool = False) -> Room:
    quotas.spend(quotas.ROOMS, host)
    room = Room.objects.create(host=host, game=game, coached=coached)
    plugin = registry.table_games[game]
    plugin.set_up(room, None, **plugin.textbook_options(textbook))
    Seat.objects.create(room=room, number=1, person=host, name=host.name)
    return room


def join(room: Room, person: Person, as_referee: bool = False) -> None:
    with _changing_lobby(room) as room:
        if room.seat_of(person):
            return
        _require_lobby(room)
        if not access.may_join(person, room):
            raise Illegal(why_shut(room))
        number = _free_seat(room, as_referee)
        if any(person.name.casefold() == seat.name.casefold() for seat in room.all_seats):
            raise Illegal(f"Someone here is already called {person.name}. Add an initial.")
        if not as_referee:
            number = rematches.number_for(room, person)
            for later in reversed(room.seated[number - 1 :]):
                later.number += 1
                later.save(update_fields=["number"])
        Seat.objects.create(room=room, number=number, person=person, name=person.name)
        if room.follows_id:
            Seat.objects.filter(room=room.follows_id, person=person).update(declined=False)


def why_shut(room: Room) -> str:
    """To someone who may not join this lobby."""
    if room.coached:
        return "A coached game is for its host alone, against the computer."
    return "The host has removed you from this room."


def accept_rematch(room: Room, person: Person) -> None:
    """The last game's referee is the referee again, unless someone else has become it."""
    before = room.follows.seat_of(person) if room.follows else None
    join(room, person, as_referee=bool(before and before.referees and not room.referee))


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
        if len(room.seated) == plugin_of(room).players[-1]:
            raise Illegal(f"This table is full: it seats {len(room.seated)}.")
        return len(room.seated) + 1
    if not plugin_of(room).has_referee:
        raise Illegal(f"{plugin_of(room).title} has no seat for a referee.")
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
    with _changing_lobby(room) as room:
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
        play.perform(room, plugin_of(room).removal(seat.number), new_token())
        with changing(room):
            room.seats.filter(pk=seat.pk).update(removed=True)


def close(room: Room) -> None:
    with _changing_lobby(room) as room:
        _require_lobby(room)
        room.delete()


def set_options(room: Room, data: QueryDict) -> "list[ModelForm[Any]]":
    """Store each option that is valid. The forms come back, with the others' errors."""
    with changing(room) as room:
        _require_lobby(room)
        forms = options_forms(room, plugin_of(room), data)
        for form in forms:
            valid = form.fields.keys() - form.errors.keys()
            form.instance.save(update_fields=valid)
    return forms


def start(room: Room) -> None:
    begin(room)
    play.catch_up(reread(room))


def begin(room: Room) -> None:
    """Start without dealing, which is too slow for a caller with a lock. The first reader deals."""
    with _changing_lobby(room) as room:
        if not room.in_lobby:
            return
        if not room.people and room.host_id is None:
            raise Illegal("A table needs a person, as a player or as its host.")
        alone = plugin_of(room).has_solitaire and len(room.seated) == 1 and not room.computers
        if len(room.seated) not in plugin_of(room).players and not alone:
            raise Illegal(
                f"{plugin_of(room).title} needs at least {plugin_of(room).players[0]} players."
            )
        if room.computers and not ladder_table(room):
            if reason := access.why_no_computers(room):
                raise Illegal(reason)
            quotas.require_free_computer(room)
        if room.host_id:
            _require_valid_setup(room)
        if not room.lesson:
            plugin_of(room).prepare(room)
        room.started_at = timezone.now()
        play.record_standing(room, plugin_of(room).opening(room), new_stage=True)


def _require_valid_setup(room: Room) -> None:
    setup_form, _ = options_forms(room, plugin_of(room))
    for name, errors in setup_form.errors.items():
        raise Illegal(f"{setup_form[name].label}: {errors[0]}")


def stop(room: Room) -> None:
    """End a game where it stands, with no result. The caller holds the lock."""
    room.phase, room.finished_at = Phase.FINISHED, timezone.now()
    room.deadline = room.paused_at = room.time_left = None
    room.save()
    room.seats.update(waited_since=None)


def end(room: Room, token: str) -> None:
    if plugin_of(room).host_ending is None:
        raise Illegal(f"A host cannot end a game of {plugin_of(room).title}.")
    play.perform(room, plugin_of(room).host_ending, token)


def offer_rematch(seen: Room, host: Person, *, coached: bool = False) -> Room:
    """A room with the same options, hosted by whoever offers it. It seats them and the computers:
    others must accept."""
    with changing(seen) as room:
        room.borrow_from(seen)
        if not room.finished:
            raise Illegal("Finish this game first.")
        if rematch := room.next_room:
            return rematch
        options = {name: getattr(room, name) for name in RoomOptionsForm.base_fields}
        quotas.spend(quotas.ROOMS, host)
        room.seats.filter(declined=True).update(declined=False)
        rematch = Room.objects.create(
            host=host, game=room.game, follows=room, coached=coached, **options
        )
        plugin_of(room).set_up(rematch, like=room)
        removed = [seat.person_id for seat in room.people if seat.removed]
        barred = {*removed, *room.barred.values_list("pk", flat=True)} - {room.host_id, host.pk}
        rematch.barred.add(*filter(None, barred))
        own = room.seat_of(host)
        staying = (seat for seat in rematches.rotated(room) if seat.strength or seat == own)
        seats = dict(enumerate(staying, 1))
        if own and own.referees:
            seats[REFEREE] = own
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


def decline_rematch(room: Room, seat: Seat) -> None:
    rematch = room.next_room
    if rematch is None:
        raise Illegal("No rematch is on offer.")
    with _changing_lobby(rematch) as rematch:
        if seat in rematches.invited(rematch):
            room.seats.filter(pk=seat.pk).update(declined=True)


@contextmanager
def _changing_lobby(room: Room) -> Iterator[Room]:
    """The page of a finished game shows how its rematch stands, so it is pushed too."""
    with transaction.atomic():
        if room.follows_id:
            announce(room.follows_id)
        with changing(room) as locked:
            yield locked


def _require_lobby(room: Room) -> None:
    if not room.in_lobby:
        raise Illegal("This game has already started.")
