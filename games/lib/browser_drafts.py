"""The server's side of the drafts that browsers keep (`static/games/drafts.js`)."""

import re
from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

_CONFIRMED_FOR = 7 * 24 * 60 * 60


def version_of(content: object) -> str:
    """Names what a form began from, so that a save can tell whether it has changed since."""
    return sha256(repr(content).encode()).hexdigest()[:16]


def takes_drafts(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a view that redirects a POST only once it is saved. The browser then drops its draft.

    Its pages are never cached, or Back would show one person's draft to the next.
    """

    @never_cache
    @wraps(view)
    def wrapper(request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        response = view(request, *args, **options)
        draft = request.POST.get("draft", "")
        if response.status_code in (302, 303) and re.fullmatch("[0-9a-f]{16}", draft):
            response.set_cookie(
                f"moothall_saved_{draft}",
                "1",
                max_age=_CONFIRMED_FOR,
                secure=settings.SESSION_COOKIE_SECURE,
                samesite="Lax",
            )
        return response

    return wrapper
