"""A seated player's editor, and the draft behind it."""

from functools import partial

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games import access
from games.engine.refusals import Refusal
from games.models import Room, Seat
from games.registry import plugin_of
from games.views.common import find_room, notice
from validity.actions import save_draft
from validity.display.editor import MAT_LETTERS, Editor
from validity.display.feedback import review_json
from validity.engine.spelling import foreign_letters
from validity.forms import read_proof
from validity.models import Draft


def _seated(request: HttpRequest, code: str) -> tuple[Room, Seat]:
    room = find_room(code)
    if room.game != "validity" or room.in_lobby:
        raise Http404("No game of VALIDITY has started in this room.")
    return room, access.require_seat(request.user, room)


def _saved(seat: Seat) -> str:
    return Draft.objects.filter(seat=seat).values_list("text", flat=True).first() or ""


@never_cache
@require_safe
def desk(request: HttpRequest, code: str) -> HttpResponse:
    """Fetched once, apart from the live region, so that no push carries or replaces a draft."""
    room, seat = _seated(request, code)
    setup = room.validity_setup
    url = reverse("validity:draft", args=[room.code])
    key = f"{room.code}-{seat.pk}"
    steps = setup.check_steps
    editor = Editor(_saved(seat), setup.system, steps, url, key, MAT_LETTERS, setup.book)
    return render(request, "validity/editor/editor.html", {"editor": editor})


@never_cache
@require_http_methods(["GET", "POST"])
def draft(request: HttpRequest, code: str) -> HttpResponse:
    room, seat = _seated(request, code)
    if request.method == "GET":
        return JsonResponse({"proof": _saved(seat)})
    try:
        text = read_proof(request.POST)
    except Refusal as refusal:
        return notice(refusal, 422)
    setup = room.validity_setup
    save_draft(seat, text)
    state = plugin_of(room).fold(room)
    duty = state.dispute and state.dispute.duty(seat.number)
    foreign = partial(foreign_letters, mat=duty.mat if duty else state.mat)
    review = review_json(text, setup.system, setup.check_steps, foreign, book=setup.book)
    return JsonResponse(review)
