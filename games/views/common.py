"""What most views begin and end with: the room, the visitor, and a refusal as a notice."""

from collections.abc import Callable
from datetime import datetime
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth import login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.html import escape
from django.views.decorators.http import require_http_methods, require_POST

from games import access
from games.actions import people, play
from games.engine.refusals import Malformed, Refusal
from games.lib.form_tokens import browser_of, read_token
from games.lib.short_codes import read_code
from games.live.pushes import noting_pushes
from games.live.rendering import LiveRoom
from games.models import Person, Room
from games.models.rooms import room_with_code

GUEST_NAME = "Guest"

form_page = require_http_methods(["GET", "HEAD", "POST"])


def find_room(code: str) -> Room:
    room = room_with_code(read_code(code))
    if room is None:
        raise Http404("No room has this code. Its host may have closed it.")
    return play.catch_up(room)


def shown_in(element_id: str, response: HttpResponse) -> HttpResponse:
    """Aim a refusal. HX-Retarget would fail once a push has removed the button that asked."""
    response["Moothall-Show-In"] = element_id
    return response


def notice(text: object, status: int) -> HttpResponse:
    """A sentence for the page's notice bar. The page, and all that was typed, stays."""
    return shown_in("notice", HttpResponse(escape(text), status=status))


def with_notices(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a request from a page's script. A refusal leaves the page, and all that was typed."""

    @wraps(view)
    def wrapper(*arguments: Any, **named: Any) -> HttpResponse:
        try:
            return view(*arguments, **named)
        except PermissionDenied as denial:
            return notice(denial, 403)
        except Refusal as refusal:
            return notice(refusal, 422 if isinstance(refusal, Malformed) else 409)

    return wrapper


def arrival(request: HttpRequest) -> datetime:
    """When the server had the whole request, which may since have waited its turn."""
    return getattr(request, "arrived_at", None) or timezone.now()


def room_action(view: Callable[..., HttpResponse | None]) -> Callable[..., HttpResponse]:
    """A POST from the live region. Unless the view has its own answer, the answer is the region
    as it now is, so that a player whose socket is down still sees their action."""

    @require_POST
    @with_notices
    @wraps(view)
    def wrapper(request: HttpRequest, code: str, **arguments: Any) -> HttpResponse:
        room = find_room(code)
        with noting_pushes() as pushed:
            response = view(request, room, **arguments)
        if response is None:
            live = pushed.get(room.pk) or LiveRoom(find_room(code))
            access.require_watcher(request.user, live.room)
            response = HttpResponse(live.render(request.user))
        return response

    return wrapper


def person_called(request: HttpRequest, name: str) -> Person:
    """The visitor under this name, signed in as a new guest if they were nobody."""
    if isinstance(request.user, Person):
        people.rename(request.user, name)
        return request.user
    guest = guest_for(request, name)
    login(request, guest)
    return guest


def solver(request: HttpRequest) -> Person:
    """A visitor becomes a guest unasked, and can choose a name at their first table."""
    return request.user if isinstance(request.user, Person) else person_called(request, GUEST_NAME)


def guest_for(request: HttpRequest, name: str) -> Person:
    """Two tabs that each act before either is answered get one guest, under the later name."""
    token = read_token(request.POST)
    guest = people.admit_guest(name, browser_of(request) or token)
    if name not in (guest.name, GUEST_NAME):
        people.rename(guest, name)
    return guest


def public_link(request: HttpRequest, path: str) -> str:
    """A link that works from other devices, even when the host is browsing `localhost`."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def is_local(link: str) -> bool:
    return urlsplit(link).hostname in {"localhost", "127.0.0.1", "::1"}
