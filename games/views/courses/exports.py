"""A course's games and grades as plain CSV files."""

from collections.abc import Iterator
from datetime import datetime

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from games.engine.spreadsheets import write_csv
from games.models import Course, Placing, Seat
from games.standings import standings
from games.views.common import public_link
from games.views.courses.common import for_instructors
from games.views.downloads import download

COLUMNS = (
    *("date", "hour", "round", "table", "game", "started", "finished", "time_zone"),
    *("name", "student_id", "seat", "outcome", "score", "team_before", "team_after"),
    *("counted", "why_not_counted", "graded", "runoff", "hollow", "voided", "overruled"),
    *("computer", "replay"),
)


@require_safe
@for_instructors
def games_csv(request: HttpRequest, course: Course) -> HttpResponse:
    return download(write_csv([COLUMNS, *_rows(request, course)]), _file_name(course, "games"))


@require_safe
@for_instructors
def grades_csv(request: HttpRequest, course: Course) -> HttpResponse:
    """For a class whose list came from no gradebook."""
    graded = [(each.student, each.grade) for each in standings(course).values()]
    rows = [
        (student.name, student.student_id, grade.letter, grade.percent, grade.points)
        for student, grade in graded
        if not student.dropped
    ]
    header = ("name", "student_id", "letter", "percent", "points")
    return download(write_csv([header, *rows]), _file_name(course, "grades"))


def _file_name(course: Course, contents: str) -> str:
    return f"{slugify(course.name) or 'course'}-{contents}.csv"


def _rows(request: HttpRequest, course: Course) -> Iterator[tuple[object, ...]]:
    """A row for each student at each closed table, in the order of seating."""
    played = {
        (game.table_id, pk): (standing.student, game)
        for pk, standing in standings(course).items()
        for game in standing.games
    }
    codes = {game.room_code for _, game in played.values()}
    links = {code: public_link(request, reverse("replay", args=[code])) for code in codes}
    hours = course.hours.in_bulk()
    seats = Seat.objects.filter(room__table__hour__course=course, score__isnull=False)
    scores = {(table, n): s for table, n, s in seats.values_list("room__table", "number", "score")}
    placings = Placing.objects.filter(table__hour__course=course).values_list(
        "table", "student__pk", "seat", "table__round", "table__number", "table__room__started_at"
    )

    def local(moment: datetime | None) -> str:
        return f"{moment.astimezone(course.zone):%Y-%m-%d %H:%M:%S}" if moment else ""

    for table, pk, seat, round_number, number, started_at in placings:
        if (table, pk) not in played:
            continue
        student, game = played[table, pk]
        hour = hours[game.hour_id]
        flags = (game.graded, game.runoff, game.hollow, game.voided, game.overruled)
        yield (
            *(hour.date, hour, round_number, number, game.game),
            *(local(started_at), local(game.closed_at), course.time_zone),
            *(student.name, student.student_id, seat, game.outcome, scores.get((table, seat))),
            *(game.team_before, game.team_after, _yes_no(game.counted), game.uncounted),
            *map(_yes_no, flags),
            game.computer,
            links[game.room_code],
        )


def _yes_no(flag: bool) -> str:
    return "yes" if flag else "no"
