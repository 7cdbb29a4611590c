"""Making every form count once: a repeat does nothing, and is answered as the first was.

A form's receipt is stored in the same transaction as its work. One that was refused gets none, so
it can be sent again. `form_routes.py` names the routes that are treated differently.
"""

from collections.abc import Callable
from contextlib import ExitStack
from contextvars import ContextVar
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.db import connection, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import rotate_token
from django.urls import reverse
from django.utils import timezone

from games.db import availability
from games.lib import form_tokens
from games.middleware import form_routes, unavailable
from games.models import FormReceipt, Student
from games.sessions import SessionStore

SIGNS_IN_FOR = timedelta(minutes=10)
"""How long a repeat is given the session that its first sending began."""


class Repeated(Exception):
    """Another sending of this form has been acted on."""


class Sending:
    """One arrival of a form."""

    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.key = ""
        self.held = ExitStack()
        self._claimed = False
        self._receipt: FormReceipt | None = None
        # Signing in changes both.
        self._session_key = request.session.session_key or ""
        self._browser = form_tokens.browser_of(request)

    def is_repeat(self) -> bool:
        receipt = self._receipt or FormReceipt.objects.filter(key=self.key).first()
        if receipt and (receipt.session_key == self._session_key or self._missed(receipt)):
            self._receipt = receipt
        return self._receipt is not None

    def _missed(self, receipt: FormReceipt) -> bool:
        """Whether the form signed this browser in, and the cookie that says so never reached it."""
        return (
            bool(self._browser)
            and receipt.browser == self._browser
            and timezone.now() - receipt.created_at < SIGNS_IN_FOR
            and SessionStore().exists(receipt.session_key)
        )

    def claim(self) -> None:
        """Begin the transaction, once no other sending of this form is in its own."""
        if not self._claimed:
            self.held.enter_context(transaction.atomic())
            self._claimed = True
            # SQLite has given this transaction its only lock.
            if connection.vendor == "postgresql":
                with connection.cursor() as cursor:
                    cursor.execute("SELECT pg_advisory_xact_lock(%s)", [int(self.key[:15], 16)])

    def claim_unless_repeat(self) -> None:
        self.claim()
        if self.is_repeat():
            raise Repeated

    def conclude(self, response: HttpResponse) -> HttpResponse:
        if response.status_code >= 500:
            if self._claimed:
                transaction.set_rollback(True)
            _new_messages(self.request).clear()
            return response
        done = self._receipt is None and _was_acted_on(self.request, response)
        if not self._claimed:
            if done:
                self.claim()
            # A slow view may have refused this sending because another had just been acted on.
            self.is_repeat()
        if self._receipt:
            return self._answer_again(self._receipt)
        if done:
            self._keep(response)
        return response

    def _keep(self, response: HttpResponse) -> None:
        session = self.request.session
        if session.modified and not session.is_empty():
            session.save()
        session_key = session.session_key or ""
        FormReceipt(
            key=self.key,
            session_key=session_key,
            browser=self._browser if session_key != self._session_key else "",
            status=response.status_code,
            headers=dict(response.headers),
            cookies=response.cookies.output(header="", sep="\n"),
            body=response.text,
            messages=[(m.level, str(m.message), m.extra_tags) for m in _new_messages(self.request)],
        ).save()

    def _answer_again(self, receipt: FormReceipt) -> HttpResponse:
        request = self.request
        if receipt.session_key != self._session_key:
            request.session = SessionStore(receipt.session_key)
            request.session.modified = True
            rotate_token(request)
        _new_messages(request).clear()
        # The first answer's messages are still waiting if its cookies arrived and its page did not.
        waiting = [(m.level, m.message, m.extra_tags) for m in messages.get_messages(request)]
        for message in dict.fromkeys([*waiting, *map(tuple, receipt.messages)]):
            messages.add_message(request, *message)
        response: HttpResponse
        if location := receipt.headers.get("Location"):
            response = HttpResponseRedirect(location, headers=receipt.headers)
        else:
            response = HttpResponse(receipt.body, headers=receipt.headers)
        response.status_code = receipt.status
        response.cookies.load(receipt.cookies)
        return response


def _new_messages(request: HttpRequest) -> list[Any]:
    """Django's own way to read these would mix them with older ones, and use them all up."""
    return request._messages._queued_messages  # type: ignore[attr-defined, no-any-return]


def _was_acted_on(request: HttpRequest, response: HttpResponse) -> bool:
    """A plain form that is acted on leads somewhere. One that is refused shows an error."""
    if any(each.level >= messages.ERROR for each in _new_messages(request)):
        return False
    if "Location" in response:
        return not response["Location"].startswith(reverse(settings.LOGIN_URL))
    return "HX-Request" in request.headers and response.status_code < 300


_sending: ContextVar[Sending | None] = ContextVar("sending", default=None)


class RepeatMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method != "POST":
            return self.get_response(request)
        sending = Sending(request)
        try:
            with sending.held:
                sending.held.callback(_sending.reset, _sending.set(sending))
                response = self.get_response(request)
                return sending.conclude(response) if sending.key else response
        except availability.FAULTS as fault:
            return self._apologise(request, fault)

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        sending, route = _sending.get(), request.resolver_match
        if not (sending and route) or route.view_name in form_routes.UNCOUNTED:
            return None
        if not (key := form_tokens.form_key(request)):
            return None
        sending.key = key
        sending.held.callback(form_tokens.current_key.reset, form_tokens.current_key.set(key))
        sending.held.callback(
            form_tokens.on_claim.reset, form_tokens.on_claim.set(sending.claim_unless_repeat)
        )
        try:
            if not form_routes.is_slow(route):
                sending.claim()
            if sending.is_repeat():
                return HttpResponse()  # `conclude` puts the first answer in its place.
        except availability.FAULTS as fault:
            return self._apologise(request, fault)
        if not connection.in_atomic_block:
            # One who waits for a turn to hash must hold none of PostgreSQL's few connections.
            connection.close_if_unusable_or_obsolete()
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return HttpResponse() if isinstance(error, Repeated) else None

    def _apologise(self, request: HttpRequest, fault: Exception) -> HttpResponse:
        _new_messages(request).clear()
        return unavailable.apologise(request, fault)


@receiver(post_delete, sender=Student)
def _forget_words(**erasure: Any) -> None:
    """Any answer may have named a student who is being erased."""
    FormReceipt.objects.exclude(body="").delete()
    FormReceipt.objects.update(messages=[])
