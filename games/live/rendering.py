"""Rendering a room's live region."""

from typing import Any

from django.utils.functional import cached_property

from games import access
from games.courses.student_status import Whereabouts, at_table, seen_from
from games.db import compiled_queries
from games.engine.table import Phase
from games.lib.form_tokens import new_token
from games.live import endings, jinja
from games.models import HeldMove, Presence, Room, ladder_table
from games.play import held_moves
from games.registry import plugin_of

SPECTATOR = "spectator"

_presences_in = compiled_queries.by_id(
    lambda room_id: (
        Presence.objects.filter(room=room_id).select_related("person").only("process", "person__id")
    )
)


class LiveRoom:
    """One version of a room, rendered for any number of visitors from one fold."""

    def __init__(self, room: Room) -> None:
        self.room = room
        self.presences: list[Presence] = _presences_in(room.pk)
        self._boards: dict[str, str] = {}

    @cached_property
    def _state(self) -> Any:
        return plugin_of(self.room).fold(self.room)

    @cached_property
    def _options(self) -> list[str]:
        return [*plugin_of(self.room).describe(self.room), *self.room.describe()]

    @cached_property
    def _students(self) -> dict[int | None, Whereabouts]:
        table = ladder_table(self.room)
        return at_table(table) if table and not self.room.finished else {}

    @cached_property
    def _ruling(self) -> dict[int, str]:
        """By seat, the outcomes that the ladder counts."""
        return dict(self.room.table.placings.values_list("seat", "outcome"))

    def audience_of(self, visitor: access.Visitor) -> str | None:
        """Visitors with the same audience see the same page. With none they may not watch."""
        return self._audience(visitor) if access.may_watch(visitor, self.room) else None

    def _audience(self, visitor: access.Visitor) -> str:
        involved = self.room.seat_of(visitor) or access.hosts(visitor, self.room)
        return str(visitor.pk) if involved else SPECTATOR

    def render(self, visitor: access.Visitor) -> str:
        """The caller has checked that this visitor may watch."""
        audience = self._audience(visitor)
        if audience not in self._boards:
            self._boards[audience] = self._render(visitor)
        return self._boards[audience]

    def _held_for(self, player: access.Visitor) -> HeldMove | None:
        held = held_moves.waiting_in(self.room)
        return None if held and access.why_uncoached(player, self.room) else held

    def _render(self, visitor: access.Visitor) -> str:
        room, game = self.room, plugin_of(self.room)
        seat, table = room.seat_of(visitor), ladder_table(room)
        present = {presence.person_id for presence in self.presences}
        players = {seat.person_id for seat in room.all_seats}
        held_back = room.finished and game.why_held_back(room, visitor.pk)
        where = board = None
        held = self._held_for(visitor) if room.coached and seat and not room.finished else None
        if table and seat and visitor.pk:
            where = self._students.get(visitor.pk) or seen_from(table, visitor.pk)
        if not (room.in_lobby or held_back or room.unopened):
            number = seat.number if seat else None
            state = held_moves.as_if_played(held, game, self._state) if held else self._state
            board = game.board_at(room, game.engine.view_for(state, number), number)
        gone = game.departed(self._state) if board else frozenset()
        player = seat and not seat.referees and seat.person_id
        ruling = self._ruling if table and table.overruled else {}
        stopped = room.finished and game.engine.standing(self._state).phase != Phase.FINISHED
        ending = room.finished and {
            "headline": endings.headline_of(room, seat, ruling, stopped=stopped, state=self._state),
            "way_back": seat and not table and endings.way_back(room, seat),
            "may_offer_rematch": access.may_offer_rematch(visitor, room),
            "visitor_id": visitor.pk or 0,
        }
        return jinja.render(
            "games/room/live",
            room=room,
            table=table,
            game=game,
            options=self._options,
            seat=seat,
            my_turn=board and seat and seat.waited_since,
            gone=gone,
            departed=seat and seat.number in gone,
            unfit=player and room.in_lobby and game.why_not_play(room, player),
            hosting=access.hosts(visitor, room),
            present=present - {None},
            watching=sum(p.person_id not in players for p in self.presences),
            token=new_token(),
            act=jinja.url("act", room.code),
            where=where,
            ruling=ruling,
            coach=room.lesson and game.tutorial.coach(room),
            stopped=stopped,
            held_back=held_back,
            held=held,
            board=board,
            **(ending or {}),
        )
