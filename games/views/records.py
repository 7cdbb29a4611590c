"""Stepping through a finished game, from its room or from a file."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import access, registry
from games.actions import presence, reviews
from games.engine.refusals import Refusal
from games.engine.table import Phase
from games.forms import RecordForm
from games.models import Person, Room
from games.play.review_notes import notes_of
from games.play.table_game import History, TableGame
from games.registry import plugin_of
from games.views.common import find_room, form_page
from games.views.downloads import download


def _finished_room(request: HttpRequest, code: str) -> Room:
    room = find_room(code)
    access.require_reviewer(request.user, room)
    presence.note_watcher(room, request.user.pk)
    return room


def _replay(
    request: HttpRequest,
    game: TableGame[Any, Any, Any],
    history: History[Any],
    room: Room | None = None,
) -> HttpResponse:
    views = [game.engine.view_for(state, None) for state in history.states]
    frames = [
        {
            "caption": game.narrate(view, history.names),
            "board": game.board(view, None, history.names),
        }
        for view in views
    ]
    seat = room.seat_of(request.user) if room else None
    if seat and frames and game.engine.standing(history.states[-1]).phase is Phase.FINISHED:
        own = game.engine.view_for(history.states[-1], seat.number)
        frames[-1]["board"] = game.board(own, seat.number, history.names)
    context = {"game": game, "room": room, "names": history.names, "frames": frames}
    if room:
        context |= _review(request, room, history)
    return render(request, "games/replay.html", context)


def _review(
    request: HttpRequest, room: Room, history: History[Any] | None = None
) -> dict[str, Any]:
    if reason := access.why_unaided(request.user):
        return {"closed": reason}
    if done := reviews.up_to_date(room):
        game, seat = plugin_of(room), room.seat_of(request.user)
        reader = seat.number if seat else None
        return {"notes": notes_of(done, game, history or game.history(room), reader)}
    try:
        reviews.ask_for(room, request.user if isinstance(request.user, Person) else None)
    except Refusal as refusal:
        return {"closed": f"This game cannot be reviewed just now. {refusal}"}
    return {}


@never_cache
@require_safe
def review(request: HttpRequest, code: str) -> HttpResponse:
    """What a replay keeps asking for while its review is under way."""
    room = _finished_room(request, code)
    if not (news := _review(request, room)):
        return HttpResponse(status=204)
    return render(request, "games/review/arrival.html", {"game": plugin_of(room), **news})


@require_safe
def replay(request: HttpRequest, code: str) -> HttpResponse:
    room = _finished_room(request, code)
    return _replay(request, plugin_of(room), plugin_of(room).history(room), room)


@require_safe
def record(request: HttpRequest, code: str) -> HttpResponse:
    room = _finished_room(request, code)
    view = plugin_of(room).engine.view_for(plugin_of(room).fold(room), None)
    name = f"{room.game}-{room.code}.txt"
    return download(plugin_of(room).write_record(view, room.names), name)


@form_page
def open_record(request: HttpRequest, slug: str) -> HttpResponse:
    """Nothing is stored: the referee plays the record through, and the page holds every step."""
    game = registry.table_games.get(slug)
    if game is None:
        raise Http404("There is no such game.")
    form = RecordForm(request.POST, request.FILES) if request.method == "POST" else RecordForm()
    if form.is_valid():
        try:
            history = game.read_record(form.cleaned_data["file"] or form.cleaned_data["text"])
            return _replay(request, game, history)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return render(request, "games/open_record.html", {"game": game, "form": form})
