"""Choosing a table's match, and opening a room on one."""

from collections.abc import Collection
from secrets import SystemRandom

from django.db import transaction

from games.actions import opponents, rooms
from games.actions.locks import lock_person
from games.engine.refusals import Illegal
from games.engine.table import Phase
from games.models import Person, Room, ladder_table
from plainlang import access, shelf
from plainlang.engine.matches import Difficulty
from plainlang.engine.matchfile import read_match, write_match
from plainlang.models import Setup


def deal(room: Room) -> None:
    """Fix the match of a room that is starting. The caller holds the room's lock."""
    setup = room.plainlang_setup
    names = {seat.person_id: seat.name for seat in room.seated if seat.person_id}
    seen = access.seen_by(names)
    key = setup.match or _random_key(setup, set().union(*seen.values()), names)
    # An assignment brings its own copy.
    match = read_match(setup.text) if setup.text else shelf.find(key)
    if match is None:
        raise Illegal(shelf.GONE)
    entry = shelf.entry(key) if key not in shelf.library() else None
    if entry and entry.accepted and entry.author_id in names:
        raise Illegal(
            f"{names[entry.author_id]} wrote “{match.title}”, and can watch or referee it, "
            "but not play it."
        )
    for seat in room.all_seats:
        if not ladder_table(room) and access.is_sealed(seat.person_id, key):
            raise Illegal(access.SEALED)
        if room.host_id and access.why_set(seat.person_id, key):
            raise Illegal(
                f"An assignment closes “{match.title}” to {seat.name} for now. Pick another match."
            )
        if access.is_playing(seat.person_id, key):
            raise Illegal(
                f"{seat.name} has an unfinished game on “{match.title}”. Finish it first."
            )
    if not setup.allow_seen and (knowing := [names[pk] for pk in names if key in seen[pk]]):
        raise Illegal(
            f"“{match.title}” has been seen by {', '.join(knowing)}. "
            "Pick another match, or allow a match that a player has seen."
        )
    setup.dealt, setup.text = key, write_match(match)
    setup.save()


def _random_key(setup: Setup, seen: set[str], people: Collection[int]) -> str:
    fitting = [each for each in shelf.shipped(setup.difficulty) if not access.examining(each.key)]
    left = [entry for entry in fitting if entry.key not in seen]
    if not (left or (fitting and setup.allow_seen)):
        raise Illegal(
            f"Every {setup.difficulty or 'library'} match has been seen by someone here. "
            "Pick another, or allow a match that a player has seen."
        )
    unseen, anyhow = (SystemRandom().sample(each, len(each)) for each in (left, fitting))
    if setup.room.coached:
        unseen.sort(key=lambda entry: entry.size)
    unseen.sort(key=lambda entry: list(Difficulty).index(entry.difficulty))
    allowed = [*unseen, *(anyhow if setup.allow_seen else [])]
    return access.first_not_set([entry.key for entry in allowed], people)


@transaction.atomic
def open_table(host: Person, key: str) -> Room:
    room = rooms.open_room(host, "plainlang")
    Setup.objects.filter(room=room).update(match=key)
    return room


def start_set_match(player: Person, key: str, text: str) -> Room:
    """A game alone on this copy of a match, with no host. Its `allow_seen` also keeps whether the
    match was new to the player."""
    options = {"match": key, "text": text, "allow_seen": key in access.seen_keys(player)}
    return opponents.start_set_game(player, "plainlang", options, against=None)


@transaction.atomic
def start_solitaire(player: Person, key: str) -> Room:
    """A game alone on this match or a random one. One that is unfinished is taken up again."""
    lock_person(player.pk)
    unfinished = Room.objects.filter(seats__person=player, game="plainlang")
    for room in unfinished.exclude(phase__in=[Phase.LOBBY, Phase.FINISHED]):
        # An assignment's game has no host, and is no answer to a wish for any match.
        wanted = key == room.plainlang_setup.dealt or (not key and room.host_id)
        if wanted and len(room.all_seats) == 1:
            return room
    room = rooms.new_room(player, "plainlang")
    Setup.objects.filter(room=room).update(match=key, allow_seen=bool(key))
    rooms.start(room)
    return room
