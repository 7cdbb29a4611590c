"""Who is offered a rematch, and where they sit. It is all read from the game that it follows."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.engine.table import Phase
from games.engine.wording import in_series
from games.models import Person, Room, Seat


def rotated(room: Room) -> list[Seat]:
    """The players in their order for the next game: whoever moved first now moves last."""
    return room.seated[1:] + room.seated[:1]


def number_for(room: Room, person: Person) -> int:
    """The seat that keeps a rematch's order, whoever accepts first. Newcomers go last."""
    order = [_player(seat) for seat in rotated(room.follows)] if room.follows else []
    if person.pk not in order:
        return len(room.seated) + 1
    earlier = order[: order.index(person.pk)]
    return 1 + max((seat.number for seat in room.seated if _player(seat) in earlier), default=0)


def _player(seat: Seat) -> int | str | None:
    return seat.name if seat.strength else seat.person_id


def invited(room: Room) -> list[Seat]:
    """The last game's seats of those who may still accept this rematch."""
    if not room.in_lobby or room.follows_id is None:
        return []
    return list(_open_offers().filter(room=room.follows_id))


def declined_by(room: Room) -> str:
    """The names of those who have turned this rematch down."""
    seats = room.follows.all_seats if room.follows else ()
    return in_series(seat.name for seat in seats if seat.declined)


def offered_to(person_id: int | None) -> list[Room]:
    """The rematches that this person may still accept, the newest first."""
    follows = _open_offers().filter(person=person_id or 0).values("room")
    return list(Room.objects.filter(follows__in=follows).select_related("host").order_by("-pk"))


def _open_offers() -> QuerySet[Seat]:
    rematch = Room.objects.filter(follows=OuterRef("room"), phase=Phase.LOBBY)
    person = OuterRef("person")
    answered = Q(host=person) | Q(seats__person=person) | Q(barred=person)
    return Seat.objects.filter(
        Exists(rematch), ~Exists(rematch.filter(answered)), person__isnull=False, declined=False
    )
