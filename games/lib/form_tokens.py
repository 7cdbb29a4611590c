"""One-time tokens. Each showing of a form carries one, so that a retry is known for one."""

import json
import re
import secrets
from collections.abc import Callable
from contextvars import ContextVar
from hashlib import sha256

from django.http import HttpRequest, QueryDict
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils.crypto import salted_hmac

from games.engine.refusals import Malformed

_TOKEN_FIELDS = ("form_token", "token", "csrfmiddlewaretoken")

current_key: ContextVar[str] = ContextVar("form key", default="")
"""The `form_key` of the request that `games.middleware.repeats` is counting."""
on_claim: ContextVar[Callable[[], None]] = ContextVar("form claim", default=lambda: None)


def claim() -> None:
    """For a slow route to call when it is ready to write, outside any transaction. From here to
    the end of the view is one transaction. A repeat goes no further."""
    on_claim.get()()


def new_token() -> str:
    return secrets.token_hex(16)


def read_token(data: QueryDict) -> str:
    """What to store with a write so that it is made once. Away from a table this is the form's
    key, so a form that was changed and sent again is not taken for a repeat."""
    token = data.get("token", "")
    if not re.fullmatch("[0-9a-f]{32}", token):
        raise Malformed("This form is incomplete. Reload the page and try again.")
    return current_key.get() or token


def form_key(request: HttpRequest) -> str:
    """The same for each sending of one showing of a form, for as long as its content is the same.
    It has the shape of a token, and is empty for a post that carries none."""
    if not (token := _token_of(request)):
        return ""
    fields = sorted(pair for pair in request.POST.lists() if pair[0] not in _TOKEN_FIELDS)
    files = []
    for name in sorted(request.FILES):
        for upload in request.FILES.getlist(name):
            files.append((name, sha256(upload.read()).hexdigest()))
            upload.seek(0)
    sent = json.dumps([token, request.get_full_path(), fields, files])
    # Keyed, since the content may be a password.
    return salted_hmac("form token", sent, algorithm="sha256").hexdigest()[:32]


def _token_of(request: HttpRequest) -> str:
    """The page's script gives every form a token. Without it the CSRF field serves, since Django
    masks that afresh for each page. A program that sends the bare cookie has sent no token."""
    masked = request.POST.get("csrfmiddlewaretoken", "")
    return (
        request.headers.get("Moothall-Form-Token")
        or request.POST.get("form_token")
        or request.POST.get("token")
        or (masked if len(masked) == CSRF_TOKEN_LENGTH else "")
    )


def browser_of(request: HttpRequest) -> str:
    """The same for all of a browser's tabs, until it hears that someone has signed in.
    It is empty if there is no CSRF cookie."""
    secret = request.META.get("CSRF_COOKIE")
    return salted_hmac("form token", secret, algorithm="sha256").hexdigest() if secret else ""
