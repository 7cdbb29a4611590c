from functools import partial
from typing import Any
from urllib.parse import urlsplit

from channels.routing import URLRouter
from channels.sessions import CookieMiddleware
from django.urls import path, re_path

from games import registry
from games.sockets.admission import deny, guarded
from games.sockets.consumers import CourseConsumer, RoomConsumer, TableCallConsumer
from games.transport import backpressure

# Channels borrows Django's `path`, whose types know only views.
_route: Any = path
_route_rest: Any = partial(re_path, "")

socket_patterns = [
    _route("rooms/<slug:room_code>/socket/", guarded(RoomConsumer.as_asgi())),
    _route("courses/<int:course_id>/socket/", guarded(CourseConsumer.as_asgi())),
    _route("courses/<int:course_id>/call/socket/", guarded(TableCallConsumer.as_asgi())),
    *(_route(route, guarded(consumer)) for route, consumer in registry.sockets.items()),
]

_routed = CookieMiddleware(URLRouter([*socket_patterns, _route_rest(deny)]))


async def sockets(scope: dict[str, Any], receive: Any, send: Any) -> None:
    """Only this site's own pages may connect, under whatever name it was reached."""
    headers = dict(scope["headers"])
    same_origin = urlsplit(headers.get(b"origin", b"")).netloc == headers.get(b"host")
    await (_routed if same_origin else deny)(scope, receive, backpressure.bounded(send))
