"""A coached game's moves. Events cannot be unmade, so a move is held while a job looks at it, and
becomes an event only if the coach has no warning or its maker insists."""

import logging

from games.actions import play
from games.actions.locks import changing
from games.background import jobs, search_pools
from games.engine.pool import SearchFailed
from games.engine.refusals import Illegal, Refusal, Stale
from games.models import HeldMove, Room
from games.models.rooms import room_with_id
from games.play.held_moves import event_of, waiting_in
from games.registry import plugin_of

logger = logging.getLogger(__name__)

JOB = "coach"
MOST_TAKEN_BACK = 100


def hold(seen: Room, move: object, token: str) -> None:
    """Raises the `Refusal` that playing the move would. A token already used does nothing."""
    game = plugin_of(seen)
    with changing(seen) as room:
        # In this order, since the job stores the event before it lets the held move go.
        if any(rows.filter(token=token).exists() for rows in (room.held_moves, game.rows(room))):
            return
        if room.in_lobby or room.finished:
            raise Illegal("This game is not in play.")
        if waiting_in(room):
            raise Stale("The coach is holding another move of yours.")
        room.borrow_from(seen)
        # Whether a move is legal takes no search.
        row = game.event_model.of(game.engine.decide(game.fold(room), move))
        held = room.held_moves.create(
            after=room.last_event, seat=row.seat, action=row.action, token=token
        )
        jobs.enqueue(JOB, held.pk)


def look(key: str) -> None:
    unjudged = HeldMove.objects.filter(pk=int(key), warning="")
    held = unjudged.first()
    room = room_with_id(held.room_id) if held else None
    if held is None or room is None:
        return
    if held.after != room.last_event:
        unjudged.delete()
    elif warning := _warning(room, held):
        with changing(room):
            unjudged.update(warning=warning)
    else:
        try:
            _play(room, held)
        except Refusal:
            with changing(room):
                unjudged.delete()
        else:
            unjudged.delete()


def _warning(room: Room, held: HeldMove) -> str:
    game = plugin_of(room)
    move = event_of(held, game).action
    try:
        return search_pools.compute(jobs.Priority.MOVE, game.coach, game.fold(room), move)
    except (SearchFailed, Refusal):
        logger.exception("The coach of room %s failed, so the move is played", room.pk)
        return ""


def _play(room: Room, held: HeldMove) -> None:
    play.perform(room, event_of(held, plugin_of(room)).action, held.token, after=held.after)


def play_anyway(room: Room, held_id: int) -> None:
    held = _warned(room, held_id)
    if held.taken_back:
        raise Stale("You have taken that move back.")
    _play(room, held)


def take_back(room: Room, held_id: int) -> None:
    with changing(room) as room:
        held = _warned(room, held_id)
        if held.taken_back:
            return
        if held.after != room.last_event:
            raise Stale("Play has gone on, so that move cannot be taken back.")
        if room.moves_taken_back() >= MOST_TAKEN_BACK:
            raise Illegal(f"You can take back {MOST_TAKEN_BACK} moves in a game. Play this one.")
        room.held_moves.filter(pk=held.pk).update(taken_back=True)


def _warned(room: Room, held_id: int) -> HeldMove:
    held = room.held_moves.exclude(warning="").filter(pk=held_id).first()
    if held is None:
        raise Illegal("The coach is holding no such move.")
    return held
