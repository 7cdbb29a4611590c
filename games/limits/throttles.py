"""Slowing the guessing of codes, links and passwords. Only wrong tries count.

A whole class shares one address, so an address's count is generous, and is held only against
those who cannot be told from the guesser. docs/security.md gives the arithmetic.
"""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from limits import parse

from games import access
from games.engine.refusals import Refusal
from games.engine.wording import duration
from games.lib.short_codes import read_code
from games.limits.counters import Allowance, digest, longest_wait, network_of
from games.models import Person
from games.models.courses import CLASS_CODE_LENGTH

CODES_BY_BROWSER = parse("20 per 10 minutes")
CODES_BY_ADDRESS = parse("1000 per 10 minutes")
PASSWORDS_BY_BROWSER = parse("10 per 15 minutes")
PASSWORDS_BY_ACCOUNT = parse("20 per 15 minutes")
PASSWORDS_BY_ADDRESS = parse("300 per 15 minutes")

KNOWN_COOKIE = "moothall_known"
KNOWN_ACCOUNTS = 10
"""How many accounts one browser is remembered for."""

View = Callable[..., HttpResponse]


class Throttled(Refusal):
    def __init__(self, reason: str, seconds: int, advice: str = "") -> None:
        super().__init__(f"{reason} Try again in {duration(seconds)}. {advice}".strip())
        self.seconds = seconds


@dataclass(frozen=True)
class Caller:
    """Whoever is behind a request or a socket."""

    person_id: int | None
    cookie: str
    address: str

    @classmethod
    def of(cls, request: HttpRequest) -> "Caller":
        return cls(request.user.pk, request.META.get("CSRF_COOKIE", ""), address_of(request))

    @property
    def browser(self) -> str:
        return f"person {self.person_id}" if self.person_id else f"cookie {self.cookie}"


def address_of(request: HttpRequest) -> str:
    return network_of(request.META.get("REMOTE_ADDR", ""))


def before_code(caller: Caller, room_code: str | None = None) -> None:
    """Refuse one who has guessed too often, whether or not this try is right.

    Only a room's code is short enough to be found by a script that throws its cookies away.
    """
    try:
        if wait := Allowance(CODES_BY_BROWSER, "codes", caller.browser).wait():
            raise Throttled("Too many wrong codes or links were tried in this browser.", wait)
        if room_code is not None and caller.person_id is None:
            _require_quiet_address(caller)
    except Throttled:
        if not (room_code and access.belongs_in(caller.person_id, read_code(room_code))):
            raise


def before_typed_code(caller: Caller, typed: str) -> None:
    before_code(caller, typed if len(read_code(typed)) < CLASS_CODE_LENGTH else None)


def note_wrong_code(caller: Caller) -> None:
    if caller.person_id is None:
        # Past this, a new cookie at each try would be a new row at each try.
        _require_quiet_address(caller)
    if caller.person_id or caller.cookie:
        Allowance(CODES_BY_BROWSER, "codes", caller.browser).use()
    Allowance(CODES_BY_ADDRESS, "codes", caller.address).use()


def note_wrong_request(request: HttpRequest) -> None:
    get_token(request)  # A browser with no cookie gets one to be counted by.
    note_wrong_code(Caller.of(request))


def _require_quiet_address(caller: Caller) -> None:
    if wait := Allowance(CODES_BY_ADDRESS, "codes", caller.address).wait():
        advice = "Or sign in first, with your personal code or an account."
        raise Throttled("Too many wrong codes have come from this network.", wait, advice)


def secret_link(view: View) -> View:
    """For a view whose address holds a code or key, and which raises `Http404` at a wrong one."""

    @wraps(view)
    def wrapper(request: HttpRequest, **arguments: Any) -> HttpResponse:
        before_code(Caller.of(request))
        try:
            return view(request, **arguments)
        except Http404:
            note_wrong_request(request)
            raise

    return wrapper


def password_allowances(request: HttpRequest, username: str) -> list[Allowance]:
    """A browser that has signed in to this account before answers only for its own tries."""
    account = _account(username)
    if mark := _marks(request).get(account):
        return [Allowance(PASSWORDS_BY_BROWSER, "passwords", f"known {mark}")]
    get_token(request)
    caller = Caller.of(request)
    return [
        Allowance(PASSWORDS_BY_BROWSER, "passwords", caller.browser),
        Allowance(PASSWORDS_BY_ACCOUNT, "passwords", f"account {account}"),
        Allowance(PASSWORDS_BY_ADDRESS, "passwords", caller.address),
    ]


def before_password(allowances: list[Allowance]) -> None:
    if wait := longest_wait(allowances):
        raise Throttled("Too many wrong passwords have been tried.", wait)


def note_wrong_password(allowances: list[Allowance]) -> None:
    for allowance in allowances:
        allowance.use()


def remember_browser(request: HttpRequest, response: HttpResponse, username: str) -> HttpResponse:
    account = _account(username)
    others = [pair for pair in _marks(request).items() if pair[0] != account]
    marks = [(account, secrets.token_hex(8)), *others][:KNOWN_ACCOUNTS]
    response.set_signed_cookie(
        KNOWN_COOKIE,
        ".".join("-".join(pair) for pair in marks),
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def known_account(request: HttpRequest) -> str:
    """The digest of the account that a form names, if this browser has signed in to it before."""
    account = _account(request.POST.get("username", ""))
    return account if account in _marks(request) else ""


def _account(username: str) -> str:
    return digest(Person.normalize_username(username.strip()))[:24]


def _marks(request: HttpRequest) -> dict[str, str]:
    signed = request.get_signed_cookie(KNOWN_COOKIE, default="") or ""
    return dict(pair.split("-") for pair in signed.split(".") if pair)
