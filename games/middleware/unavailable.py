"""The answer to a request when the database cannot be used."""

import logging
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from games.db.availability import FAULTS, is_down, note_fault

logger = logging.getLogger(__name__)

APOLOGY = (
    "The server cannot save anything just now. What you typed is kept. "
    "It is safe to try again in a moment."
)


class UnavailableMiddleware:
    """Answers 503 when the database fails a view, and at once while it is known to be down."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if is_down() and request.path != "/healthz":
            return _unavailable(request)
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return apologise(request, error) if isinstance(error, FAULTS) else None


def apologise(request: HttpRequest, fault: Exception) -> HttpResponse:
    """Other middleware calls this for its own faults, since Django reports only a view's."""
    logger.error("The database failed a request", exc_info=fault)
    note_fault()
    return _unavailable(request)


def _unavailable(request: HttpRequest) -> HttpResponse:
    headers = {"Retry-After": "5", "Cache-Control": "no-store"}
    if "HX-Request" in request.headers:
        return HttpResponse(APOLOGY, status=503, headers={**headers, "Moothall-Show-In": "notice"})
    # Rendered without the request, whose visitor would have to be read from the database.
    page = render_to_string("503.html", {"posted": request.method == "POST"})
    return HttpResponse(page, status=503, headers=headers)
