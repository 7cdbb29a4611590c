"""A seat's private notes and draft, kept apart from the live region so no push carries them."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games import access
from games.engine.refusals import Refusal
from games.models import Room, Seat
from games.views.common import find_room, form_page, notice
from plainlang.actions.notepad import save_draft, save_notes
from plainlang.forms.board import MAX_NOTES, read_notes, read_solution
from plainlang.models.table import Notepad


def _seated(request: HttpRequest, code: str) -> tuple[Room, Seat]:
    room = find_room(code)
    if room.game != "plainlang" or room.in_lobby:
        raise Http404("No match of PLAIN LANGUAGE has started in this room.")
    return room, access.require_seat(request.user, room)


@require_POST
def draft(request: HttpRequest, code: str) -> HttpResponse:
    """The solution as picked so far. One that is not yet whole clears the draft."""
    _, seat = _seated(request, code)
    try:
        solution = read_solution(seat.number, request.POST)
    except Refusal:
        solution = None
    save_draft(seat, solution)
    return HttpResponse(status=204)


@never_cache
@form_page
def notepad(request: HttpRequest, code: str) -> HttpResponse:
    room, seat = _seated(request, code)
    if request.method == "POST":
        try:
            save_notes(seat, read_notes(request.POST))
        except Refusal as refusal:
            return notice(refusal, 422)
        return HttpResponse(status=204)
    text = Notepad.objects.filter(seat=seat).values_list("text", flat=True).first() or ""
    context = {"room": room, "text": text, "limit": MAX_NOTES}
    return render(request, "plainlang/board/notepad.html", context)
