"""A computer player's turn to think. It sees what its seat may see, and acts as a person does."""

import logging
import secrets
from contextlib import suppress
from datetime import timedelta
from typing import Any

from games.actions import play
from games.actions.cues import Cue
from games.background import search_pools
from games.background.jobs import Priority
from games.db import availability
from games.engine.computer import Strength
from games.engine.refusals import Illegal, Stale
from games.models import Room, Seat
from games.registry import plugin_of

logger = logging.getLogger(__name__)

ATTEMPTS = 5
LONGEST_EXHIBITION = 600
"""Events after which a game among computers alone is ended."""


def answer_cue(key: str) -> None:
    cue = Cue.read(key)
    # A later event has cues of its own, and so has the end of a pause.
    room = Room.objects.filter(pk=cue.room_id, last_event=cue.event).first()
    if room is None or room.paused or room.finished:
        return
    game, state = plugin_of(room), plugin_of(room).fold(room)
    departed = game.departed(state)
    seat = next(each for each in room.computers if each.number == cue.seat)
    if _is_deserted(room, departed):
        _perform(room, game.host_ending or game.removal(seat.number), cue)
    elif cue.failures >= ATTEMPTS:
        _perform(room, game.forfeit(state, seat.number), cue)
    elif seat.number not in departed:
        try:
            _think(room, seat, game.engine.view_for(state, seat.number), cue)
        except availability.FAULTS:
            raise  # No fault of the computer's, so it must not count towards a forfeit.
        except Exception:
            logger.exception("The computer in seat %s of room %s failed", seat.number, room.pk)
            if seat.waited_since:
                cue._replace(failures=cue.failures + 1).give(timedelta(seconds=cue.failures))


def _is_deserted(room: Room, departed: frozenset[int]) -> bool:
    if not room.people:
        return room.last_event >= LONGEST_EXHIBITION
    return departed.issuperset(seat.number for seat in room.people)


def _think(room: Room, seat: Seat, view: Any, cue: Cue) -> None:
    arguments = (view, seat.number, Strength(seat.strength), secrets.randbits(32))
    game = plugin_of(room)
    player = game.sparring_partner if room.coached else game.player
    action = search_pools.compute(Priority.MOVE, player, *arguments)
    if action is None and not seat.waited_since:
        return
    if action is None or action.seat != seat.number:
        raise Illegal(f"The table is waiting for seat {seat.number}, which chose {action}.")
    _perform(room, action, cue)


def _perform(room: Room, action: Any, cue: Cue) -> None:
    with suppress(Stale, play.Halted):
        play.perform(Room.objects.get(pk=room.pk), action, cue.token, after=cue.event)
