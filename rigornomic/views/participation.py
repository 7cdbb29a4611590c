"""Each student's part in a course's games."""

from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from games.access import Staff
from games.courses import duplicate_names
from games.engine.spreadsheets import write_csv
from games.models import Course
from games.views.courses.common import for_instructors, for_staff
from games.views.downloads import download
from rigornomic.actions import game_transaction
from rigornomic.display.participation import parts

COLUMNS = (
    *("game", "name", "student_id", "joined", "citizen", "participation", "proposals", "votes"),
    *("cfjs_filed", "cfjs_judged", "offices", "comments", "last_active", "time_zone"),
)


@require_safe
@for_staff
def page(request: HttpRequest, staff: Staff) -> HttpResponse:
    course = staff.course
    games = list(course.rigornomic_games.order_by("-pk"))
    context: dict[str, object] = {"course": course, "staff": staff, "games": games}
    if games:
        asked = request.GET.get("game")
        game = game_transaction.catch_up(
            next((each for each in games if each.code == asked), games[0])
        )
        names = duplicate_names.for_instructors(course.pk)
        theirs = (part for part in parts(course, game) if staff.covers(part.student.section_id))
        context |= {"game": game, "parts": [(names[part.student.pk], part) for part in theirs]}
    return render(request, "rigornomic/games/participation.html", context)


@require_safe
@for_instructors
def as_csv(request: HttpRequest, course: Course) -> HttpResponse:
    name = f"{slugify(course.name) or 'course'}-rigornomic.csv"
    return download(write_csv([COLUMNS, *_rows(course)]), name)


def _rows(course: Course) -> Iterator[tuple[object, ...]]:
    for game in course.rigornomic_games.order_by("pk"):
        for part in parts(course, game_transaction.catch_up(game)):
            student, citizen, last = part.student, part.citizen, part.last_active
            yield (
                *(game, student.name, student.student_id, "yes" if part.joined else "no"),
                *(citizen, citizen and citizen.participation, part.proposals, part.votes),
                *(part.cases_filed, part.cases_judged, "; ".join(part.offices), part.comments),
                *(last and f"{last.astimezone(course.zone):%Y-%m-%d %H:%M:%S}", course.time_zone),
            )
