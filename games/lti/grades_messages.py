"""The messages of LTI's Assignment and Grade Services 2.0."""

from datetime import UTC, datetime
from typing import Any
from urllib.parse import urlsplit

from games.courses.course_grades import Column
from games.lti import connection
from games.lti.connection import PlatformFailure
from games.lti.grades_ledger import Points
from games.lti.models import Context, LineItem
from games.lti.tool import GRADE_SCOPES

ITEM = "application/vnd.ims.lis.v2.lineitem+json"
ITEMS = "application/vnd.ims.lis.v2.lineitemcontainer+json"
SCORE = "application/vnd.ims.lis.v1.score+json"
MOST_PAGES = 50

Json = dict[str, Any]


def _mark(item: LineItem) -> str:
    """It names no course, so a column that the platform copies into next term is found again."""
    return f"moothall-{item.slug}"


def find(item: LineItem) -> Json | None:
    """The column as the platform has it now."""
    url = item.context.line_items_url
    listed: list[Json] = []
    for _ in range(MOST_PAGES):
        answer = connection.call(item.context.platform, GRADE_SCOPES, "GET", url, accept=ITEMS)
        if not isinstance(answer.body, list):
            raise PlatformFailure("The learning system's list of columns could not be read.")
        listed += map(_checked, answer.body)
        if not answer.next_url:
            known = [each for each in listed if each["id"] == item.url]
            ours = [
                each for each in listed if _mark(item) in (each.get("resourceId"), each.get("tag"))
            ]
            return next(iter(known + ours), None)
        url = answer.next_url
    raise PlatformFailure(f"The learning system's list of columns has over {MOST_PAGES} pages.")


def create(item: LineItem, column: Column) -> str:
    """Returns the new column's address."""
    body = _described(column) | {"resourceId": _mark(item), "tag": _mark(item)}
    made = _put(item.context, "POST", item.context.line_items_url, body)
    return str(_checked(made)["id"])


def update(item: LineItem, found: Json, column: Column) -> None:
    """A PUT replaces the whole definition (3.2.6), so the rest goes back as it came."""
    ours = _described(column)
    if item.label == column.title:
        del ours["label"]
    if item.out_of == column.weight:
        del ours["scoreMaximum"]
    if found | ours != found:
        _put(item.context, "PUT", found["id"], found | ours)


def post_score(item: LineItem, subject: str, points: Points, timestamp: datetime) -> None:
    score: Json = {
        "userId": subject,
        "timestamp": timestamp.astimezone(UTC).isoformat(timespec="milliseconds"),
        # With no score, these clear the cell (3.4.4 and 4.5).
        "activityProgress": "Initialized",
        "gradingProgress": "NotReady",
    }
    if points.given is not None and points.out_of is not None:
        score |= {
            "scoreGiven": float(points.given),
            "scoreMaximum": float(points.out_of),
            "activityProgress": "Completed",
            "gradingProgress": "FullyGraded",
        }
    address = urlsplit(item.url)
    if address.path.startswith("/api/lti/courses/"):
        # Canvas would count each correction as another attempt by the student.
        score["https://canvas.instructure.com/lti/submission"] = {"new_submission": False}
    # Moodle's addresses have a query, which must stay last (3.4.1).
    url = address._replace(path=address.path.rstrip("/") + "/scores").geturl()
    connection.call(
        item.context.platform, GRADE_SCOPES, "POST", url, json=score, content_type=SCORE
    )


def _described(column: Column) -> Json:
    return {"label": column.title, "scoreMaximum": float(column.weight)}


def _put(context: Context, method: str, url: str, body: Json) -> object:
    return connection.call(
        context.platform, GRADE_SCOPES, method, url, json=body, content_type=ITEM, accept=ITEM
    ).body


def _checked(item: object) -> Json:
    if isinstance(item, dict) and isinstance(url := item.get("id"), str) and url.isprintable():
        try:
            if urlsplit(url).hostname:
                return item
        except ValueError:
            pass
    raise PlatformFailure("The learning system gave a column that has no address.")
