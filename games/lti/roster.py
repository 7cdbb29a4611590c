"""Asking platforms who is in their courses, through every page of the answer."""

import json
import re
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.utils import timezone

from games.engine.rosters.names import fold, split_name
from games.engine.rosters.sheets import MAX_STUDENTS
from games.lti import connection, people
from games.lti.connection import PlatformFailure
from games.lti.launches import text_in
from games.lti.models import ID_LENGTH, Context, Member
from games.lti.tool import ROSTER_SCOPE, SECTIONS_PARAMETER

MAX_MEMBERS = 2 * MAX_STUDENTS
MAX_PAGES = 1000
MAX_SECONDS = 120

_CONTAINER = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"
_CUSTOM = "https://purl.imsglobal.org/spec/lti/claim/custom"
_CANVAS = re.compile(r"/api/lti/courses/[\d~]+/names_and_roles$")


class Learner(NamedTuple):
    context_id: int
    subject: str
    first_name: str
    last_name: str
    student_id: str
    email: str
    sections: str


@dataclass(frozen=True)
class Fetched:
    at: datetime
    context_ids: Sequence[int]
    learners: Sequence[Learner]
    left_out: dict[str, int]
    """How many others there were, by the reason."""


def fetch(contexts: Sequence[Context]) -> Fetched:
    """All of every list, or `PlatformFailure`: given a part, the rest would seem to have left."""
    at, until = timezone.now(), time.monotonic() + MAX_SECONDS
    learners: dict[tuple[int, str], Learner] = {}
    left_out: Counter[str] = Counter()
    for context in contexts:
        try:
            for member in _members(context, until):
                if reason := _why_no_learner(member):
                    left_out[reason] += 1
                else:
                    learner = _learner(context, member)
                    learners.setdefault((context.pk, learner.subject), learner)
                if len(learners) > MAX_STUDENTS:
                    raise PlatformFailure(f"There are over {MAX_STUDENTS:,} students.")
        except PlatformFailure as failure:
            raise PlatformFailure(f"The list of “{context}” could not be read. {failure}") from None
    rows = sorted(learners.values(), key=lambda row: (fold(row.last_name), fold(row.first_name)))
    return Fetched(at, [context.pk for context in contexts], rows, dict(left_out))


def _members(context: Context, until: float) -> Iterator[Any]:
    url: str | None = context.members_url
    if _CANVAS.search(context.members_url):
        # Canvas gives sections only for a link, and takes the course's own ID as one that all have.
        url = f"{url}?{urlencode({'rlid': context.identifier})}"
    seen: set[str] = set()
    count = 0
    while url:
        if url in seen:
            raise PlatformFailure("Its pages lead back to one another.")
        if len(seen) == MAX_PAGES:
            raise PlatformFailure(f"It has over {MAX_PAGES:,} pages.")
        if time.monotonic() > until:
            raise PlatformFailure(f"It took over {MAX_SECONDS} seconds.")
        seen.add(url)
        answer = connection.call(context.platform, [ROSTER_SCOPE], "GET", url, accept=_CONTAINER)
        members = answer.body.get("members") if isinstance(answer.body, dict) else None
        if not isinstance(members, list):
            raise PlatformFailure(f"Page {len(seen)} of the answer is not a list of people.")
        if (count := count + len(members)) > MAX_MEMBERS:
            raise PlatformFailure(f"It has over {MAX_MEMBERS:,} people.")
        yield from members
        url = answer.next_url


def _why_no_learner(member: Any) -> str:
    subject = member.get("user_id") if isinstance(member, dict) else None
    usable = type(subject) in (str, int) and 0 < len(str(subject)) <= ID_LENGTH
    if not (usable and str(subject).isprintable()):
        return "Listed with no usable ID"
    roles = member.get("roles")
    if people.role_of(roles if isinstance(roles, list) else []) != Member.Role.LEARNER:
        return "Staff, observers and others who are not students"
    if text_in(member.get("status"), 20).casefold() not in ("", "active"):
        return "Students who are not active"
    return ""


def _learner(context: Context, member: dict[str, Any]) -> Learner:
    first, last = text_in(member.get("given_name"), 100), text_in(member.get("family_name"), 100)
    if not (first and last) and (whole := text_in(member.get("name"), 100)):
        first, last = split_name(whole)
    number, email = (
        text_in(member.get("lis_person_sourcedid"), 100),
        text_in(member.get("email"), 254),
    )
    subject = str(member["user_id"])
    return Learner(context.pk, subject, first, last, number, email, _sections(member))


def _sections(member: dict[str, Any]) -> str:
    """As a file's cell has them. Canvas gives JSON in a string, or else its variable's own name."""
    with suppress(KeyError, IndexError, TypeError, ValueError, RecursionError):
        given = member["message"][0][_CUSTOM][SECTIONS_PARAMETER]
        names = json.loads(given) if isinstance(given, str) else given
        if isinstance(names, list):
            return ", ".join(filter(None, (text_in(name, 100) for name in names[:20])))[:300]
    return ""
