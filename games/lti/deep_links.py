"""Links that a platform keeps to things in a course: placing them, and following them."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from hashlib import sha256
from secrets import token_urlsafe
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from games import registry
from games.courses.classroom_link import classroom
from games.lti import connection, keys
from games.lti.models import Context
from games.models import Course
from games.play.course_parts import LinkTarget

PARAMETER = "moothall_target"
"""The custom parameter that names a link's target. Platforms store it, so it never changes."""

_LTI = "https://purl.imsglobal.org/spec/lti/claim/"
_DEEP = "https://purl.imsglobal.org/spec/lti-dl/claim/"
_SESSION_KEY = "lti_placings"
_MOST_OPEN = 5
_RESPONSE_SECONDS = 600


def targets(course: Course) -> list[LinkTarget]:
    return [target for offer in registry.link_targets for target in offer(course)]


def _likeness(target: LinkTarget) -> str:
    """What a copy in a new term shares with it. A digest, since platforms rewrite some text."""
    kind = target.key.partition("-")[0]
    return sha256(f"{kind} {target.title}".encode()).hexdigest()[:12]


def name_of(target: LinkTarget) -> str:
    return f"{target.key}.{_likeness(target)}"


def landing(course: Course, custom: object, is_staff: bool) -> str:
    """Only this course's own targets are looked at, whatever the link says."""
    name = custom.get(PARAMETER) if isinstance(custom, Mapping) else None
    found = [classroom(course)]
    if name and isinstance(name, str):
        key, _, likeness = name.strip().partition(".")
        own = targets(course)
        found = [each for each in own if each.key == key]
        found = found or [each for each in own if _likeness(each) == likeness]
    if len(found) != 1:
        return reverse("lti:lost_link", args=[course.pk])
    if is_staff:
        return found[0].staff_url
    return found[0].student_url or reverse("lti:early_link", args=[course.pk])


@dataclass(frozen=True)
class LinkRequest:
    """A platform's request for links, which waits in the session while they are chosen."""

    context_id: int
    return_url: str
    takes_links: bool
    multiple: bool
    opens_windows: bool
    echo: dict[str, Any]
    """The claim that gives the platform its `data` back, if it sent any."""


def begin(request: HttpRequest, context: Context, settings: object) -> HttpResponse:
    claim = settings if isinstance(settings, Mapping) else {}
    return_url = str(claim.get("deep_link_return_url") or "")
    try:
        connection.require_address(return_url, context.platform.issuer)
    except connection.PlatformFailure:
        why = "The learning system gave no safe address to send your choice to."
        return cannot_place(request, f"{why} Tell its administrator.", 400)
    if context.course_id is None:
        return cannot_place(request, "This course is not linked to one in Moothall yet.", 409)
    wanted = LinkRequest(
        context.pk,
        return_url,
        takes_links=_lists(claim.get("accept_types"), "ltiResourceLink"),
        multiple=claim.get("accept_multiple") in (True, "true"),
        opens_windows=_lists(claim.get("accept_presentation_document_targets"), "window"),
        echo={f"{_DEEP}data": claim["data"]} if claim.get("data") is not None else {},
    )
    ticket = token_urlsafe(12)
    waiting = [*request.session.get(_SESSION_KEY, []), [ticket, asdict(wanted)]]
    request.session[_SESSION_KEY] = waiting[-_MOST_OPEN:]
    return redirect(reverse("lti:place", args=[context.course_id], query={"ticket": ticket}))


def _lists(values: object, wanted: str) -> bool:
    return isinstance(values, list) and wanted in values


def cannot_place(request: HttpRequest, reason: str, status: int) -> HttpResponse:
    return render(request, "lti/cannot_place.html", {"reason": reason}, status=status)


def asked_in(request: HttpRequest) -> LinkRequest | None:
    fields = dict(request.session.get(_SESSION_KEY, [])).get(request.GET.get("ticket"))
    return LinkRequest(**fields) if fields else None


def response(
    context: Context, wanted: LinkRequest, chosen: Sequence[LinkTarget], launch_url: str
) -> str:
    """With nothing chosen, it cancels. The library's own would send a null `data`, and cannot ask
    for a window, without which a student's browser withholds our cookies."""
    window = {"window": {"targetName": "_blank"}} if wanted.opens_windows else {}
    items = [
        {
            "type": "ltiResourceLink",
            "title": target.title,
            "url": launch_url,
            "custom": {PARAMETER: name_of(target)},
            **window,
        }
        for target in chosen
    ]
    now = int(timezone.now().timestamp())
    return keys.sign(
        {
            "iss": context.platform.client_id,
            "aud": context.platform.issuer,
            "iat": now,
            "exp": now + _RESPONSE_SECONDS,
            "nonce": token_urlsafe(),
            f"{_LTI}deployment_id": context.deployment.identifier,
            f"{_LTI}message_type": "LtiDeepLinkingResponse",
            f"{_LTI}version": "1.3.0",
            f"{_DEEP}content_items": items,
            **wanted.echo,
        }
    )
