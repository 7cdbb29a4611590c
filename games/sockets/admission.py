"""What every socket passes through: its quota, the throttle on room codes, and a watch on its
session. The watch reads all of a process's sessions together, so a push costs no query."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from games import access
from games.limits import quotas, throttles
from games.limits.counters import network_of
from games.limits.throttles import Caller, Throttled
from games.models import Person, Room
from games.models.rooms import room_with_code
from games.sessions import SessionStore
from games.sockets.consumers import SHUT_OUT
from games.transport import local_sockets, scheduler

logger = logging.getLogger(__name__)

WATCH_SECONDS = 3.0
ASK_AGAIN = 4000
"""The page connects again, and is let in only if it still may be."""

Scope = dict[str, Any]
Application = Callable[[Scope, Any, Any], Awaitable[None]]

deny: Application = WebsocketDenier.as_asgi()


@dataclass(frozen=True)
class Ticket:
    visitor: Any
    session_key: str
    room: Room | None
    shares: dict[str, int]
    """The quotas against which the socket counts, each with its size."""


@dataclass(eq=False)
class Line:
    """A signed-in person's open socket, with the person as they were when it opened."""

    person: Person
    session_key: str
    deliver: Callable[[dict[str, Any]], Awaitable[None]]
    closed: bool = False

    async def send(self, message: dict[str, Any]) -> None:
        if not self.closed:
            self.closed = message["type"] == "websocket.close"
            await self.deliver(message)


_lines: set[Line] = set()
_open: Counter[str] = Counter()
_watches: set[asyncio.Task[None]] = set()


def guarded(sockets: Application) -> Application:
    """For a routed socket with cookies. It gains a `user`, and any `room` that it names."""

    async def application(scope: Scope, receive: Any, send: Any) -> None:
        lane = scheduler.tables if _room_code(scope) else scheduler.sockets
        ticket = await lane.query(_ticket_for, scope)
        shares = ticket.shares if ticket else {}
        if not ticket or any(_open[each] >= quotas.scaled(most) for each, most in shares.items()):
            await deny(scope, receive, send)
            return
        line = Line(ticket.visitor, ticket.session_key, send)
        _open.update(list(shares))
        if ticket.visitor.pk:
            _watch(line)
        try:
            await sockets(
                {**scope, "user": ticket.visitor, "room": ticket.room}, receive, line.send
            )
        finally:
            _lines.discard(line)
            _open.subtract(list(shares))
            for share in shares:
                if not _open[share]:
                    del _open[share]

    return application


def _room_code(scope: Scope) -> str:
    return str(scope["url_route"]["kwargs"].get("room_code", ""))


def _ticket_for(scope: Scope) -> Ticket | None:
    """None for one who has guessed at too many codes."""
    request = HttpRequest()
    request.session = SessionStore(scope["cookies"].get(settings.SESSION_COOKIE_NAME))
    visitor = get_user(request)
    cookie = scope["cookies"].get(settings.CSRF_COOKIE_NAME, "")
    caller = Caller(visitor.pk, cookie, network_of((scope.get("client") or [""])[0]))
    room = None
    if code := _room_code(scope):
        try:
            throttles.before_code(caller, code)
            if (room := room_with_code(code)) is None:
                throttles.note_wrong_code(caller)
        except Throttled:
            return None
    return Ticket(visitor, request.session.session_key or "", room, _shares(caller, visitor))


def _shares(caller: Caller, visitor: access.Visitor) -> dict[str, int]:
    """Those with no name are counted apart, so that they cannot crowd players out."""
    shares = {caller.browser: quotas.SOCKETS_BY_PERSON} if caller.person_id else {}
    if not access.belongs_to_a_course(visitor):
        kind = "guests" if caller.person_id else "strangers"
        shares[f"{kind} at {caller.address}"] = quotas.SOCKETS_BY_ADDRESS
        shares[kind] = quotas.SOCKETS_IN_A_PROCESS
    return shares


def _watch(line: Line) -> None:
    _lines.add(line)
    if not _watches:
        task = asyncio.create_task(_keep_watch())
        _watches.add(task)
        task.add_done_callback(_watches.discard)


async def _keep_watch() -> None:
    while True:
        await asyncio.sleep(local_sockets.rest_between_rounds(WATCH_SECONDS))
        try:
            for line, code in await scheduler.sockets.query(withdrawn, list(_lines)):
                await line.send({"type": "websocket.close", "code": code})
        except Exception:
            logger.exception("The sessions of open sockets could not be checked")


def withdrawn(lines: list[Line]) -> list[tuple[Line, int]]:
    """The sockets to close, each with its closing code."""
    sessions = Session.objects.filter(pk__in={line.session_key for line in lines})
    live = set(sessions.filter(expire_date__gt=timezone.now()).values_list("pk", flat=True))
    people = Person.objects.filter(pk__in={line.person.pk for line in lines})
    now = {pk: rest for pk, *rest in people.values_list("pk", "password", "revocations")}
    closing = []
    for line in lines:
        password, revocations = now.get(line.person.pk, (None, None))
        # A session holds a digest of the password, and ends when that changes.
        if line.session_key not in live or password != line.person.password:
            closing.append((line, SHUT_OUT))
        elif revocations != line.person.revocations:
            closing.append((line, ASK_AGAIN))
    return closing
