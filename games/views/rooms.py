"""A room's page, and the actions posted from it."""

from collections.abc import Sequence
from contextlib import suppress

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from games import access
from games.actions import coaching, lessons, opponents, play, presence, rooms
from games.engine.computer import Strength
from games.engine.refusals import Illegal, Malformed, Refusal
from games.forms import NameForm, number_in
from games.lib.form_tokens import new_token, read_token
from games.live.pushes import as_one_push
from games.live.rendering import LiveRoom
from games.models import Person, Room
from games.models.people import NAME_LENGTH
from games.play.room_options import options_forms
from games.registry import plugin_of
from games.views.common import (
    find_room,
    form_page,
    is_local,
    person_called,
    public_link,
    room_action,
    shown_in,
)


@never_cache
@require_safe
@gzip_page
def room_page(request: HttpRequest, code: str) -> HttpResponse:
    room = find_room(code)
    newcomer = not room.seat_of(request.user) and not access.hosts(request.user, room)
    if newcomer and "watch" not in request.GET and access.may_join(request.user, room):
        return redirect("join_room", room.code)
    access.require_watcher(request.user, room)
    presence.note_watcher(room, request.user.pk)
    context = {"room": room, "live": LiveRoom(room).render(request.user), "token": new_token()}
    return render(request, "games/room/page.html", context)


@never_cache
@form_page
def join(request: HttpRequest, code: str) -> HttpResponse:
    if "accept" in request.POST:
        return _accept(request, code)
    room = find_room(code)
    if room.seat_of(request.user) or not room.in_lobby:
        return redirect(room)
    if not access.may_join(request.user, room):
        raise PermissionDenied(rooms.why_shut(room))
    form = NameForm(request.POST or None, initial={"name": getattr(request.user, "name", "")})
    if form.is_valid():
        try:
            person = person_called(request, form.cleaned_data["name"])
            rooms.join(room, person, as_referee="referee" in request.POST)
            return redirect(room)
        except Refusal as refusal:
            form.add_error("name", str(refusal))
    context = {"room": room, "game": plugin_of(room), "form": form, "token": new_token()}
    return render(request, "games/room/join.html", context)


@room_action
def _accept(request: HttpRequest, room: Room) -> HttpResponse:
    """A seat in a rematch at one tap. If that cannot be, the page for joining says why."""
    if isinstance(request.user, Person):
        try:
            rooms.accept_rematch(room, request.user)
            return HttpResponseClientRedirect(room.get_absolute_url())
        except Refusal as refusal:
            if not access.may_join(request.user, room):
                raise
            messages.error(request, str(refusal))
    return HttpResponseClientRedirect(reverse("join_room", args=[room.code]))


@require_safe
def invitation(request: HttpRequest, code: str) -> HttpResponse:
    """Fetched apart from the live region, since only a request knows the site's address."""
    room = find_room(code)
    access.require_watcher(request.user, room)
    link = public_link(request, room.get_absolute_url())
    return render(request, "games/room/invitation.html", {"link": link, "local": is_local(link)})


@never_cache
@require_safe
def options(request: HttpRequest, code: str) -> HttpResponse:
    room = find_room(code)
    access.require_host(request.user, room)
    return _options(request, options_forms(room, plugin_of(room)))


def _options(request: HttpRequest, forms: Sequence[BaseForm], status: int = 200) -> HttpResponse:
    page = render(request, "games/room/options.html", {"forms": forms}, status=status)
    return shown_in("options", page)


@room_action
def set_options(request: HttpRequest, room: Room) -> HttpResponse:
    """Sent at each change, so that the others see it. The answer holds any errors, and any
    options that the change has reworded."""
    access.require_host(request.user, room)
    return _options(request, rooms.set_options(room, request.POST))


@room_action
@as_one_push()
def start(request: HttpRequest, room: Room) -> HttpResponse | None:
    access.require_host(request.user, room)
    if room.in_lobby:
        forms = rooms.set_options(room, request.POST)
        if any(form.errors for form in forms):
            return _options(request, forms, status=422)
        rooms.start(room)
    return None


@room_action
def act(request: HttpRequest, room: Room) -> None:
    seat = access.require_seat(request.user, room)
    access.require_watcher(request.user, room)
    if reason := access.why_no_computers(room):
        raise PermissionDenied(reason)
    action = plugin_of(room).read_form(room, seat.number, request.POST)
    token = read_token(request.POST)
    if room.lesson:
        lessons.attempt(room, action, token)
    elif room.coached and isinstance(action, plugin_of(room).move_type):
        _require_coach(request, room)
        coaching.hold(room, action, token)
    else:
        play.perform(room, action, token)


@room_action
def held_move(request: HttpRequest, room: Room) -> None:
    access.require_seat(request.user, room)
    access.require_watcher(request.user, room)
    _require_coach(request, room)
    if "play" in request.POST:
        coaching.play_anyway(room, number_in(request.POST, "play"))
    else:
        coaching.take_back(room, number_in(request.POST, "take_back"))


def _require_coach(request: HttpRequest, room: Room) -> None:
    if reason := access.why_uncoached(request.user, room):
        raise PermissionDenied(f"This coached game must wait. {reason}")


@room_action
def leave(request: HttpRequest, room: Room) -> HttpResponse | None:
    rooms.leave(room, access.require_seat(request.user, room))
    return None if access.hosts(request.user, room) else HttpResponseClientRedirect(reverse("home"))


@room_action
def become_referee(request: HttpRequest, room: Room) -> None:
    rooms.become_referee(room, access.require_seat(request.user, room))


@room_action
def add_computer(request: HttpRequest, room: Room) -> None:
    access.require_host(request.user, room)
    strength = request.POST.get("strength", "")
    if strength not in list(Strength):
        raise Malformed("Choose how strong the computer is to be.")
    opponents.add(room, Strength(strength), number_in(request.POST, "seat"))


@room_action
def rename(request: HttpRequest, room: Room) -> None:
    seat = access.require_seat(request.user, room)
    form = NameForm(request.POST)
    if not form.is_valid():
        raise Malformed(f"Type a name of up to {NAME_LENGTH} characters.")
    opponents.rename(room, seat, form.cleaned_data["name"])


@room_action
def end(request: HttpRequest, room: Room) -> None:
    access.require_host(request.user, room)
    rooms.end(room, read_token(request.POST))


@room_action
def remove(request: HttpRequest, room: Room, seat_id: int) -> None:
    access.require_host(request.user, room)
    seat = room.seats.filter(pk=seat_id).first()
    if seat is None:
        raise Illegal("That player has already left.")
    rooms.remove(room, seat)


@room_action
def close(request: HttpRequest, room: Room) -> HttpResponse:
    access.require_host(request.user, room)
    rooms.close(room)
    return HttpResponseClientRedirect(reverse("home"))


@room_action
def rematch(request: HttpRequest, room: Room) -> HttpResponse | None:
    if not (isinstance(request.user, Person) and access.may_offer_rematch(request.user, room)):
        raise PermissionDenied("Only the host or a player of a casual game can offer a rematch.")
    if "decline" in request.POST:
        rooms.decline_rematch(room, access.require_seat(request.user, room))
        return None
    if room.alone:
        coached = room.coached and "uncoached" not in request.POST
        following = opponents.play_again(room, "stronger" in request.POST, coached=coached)
    else:
        following = rooms.offer_rematch(room, request.user)
        # Two players who offer at once have each accepted the other's offer.
        if following.host_id != request.user.pk and room.seat_of(request.user):
            with suppress(Refusal):
                rooms.accept_rematch(following, request.user)
    return HttpResponseClientRedirect(following.get_absolute_url())
