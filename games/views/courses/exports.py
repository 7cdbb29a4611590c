"""A course's games and grades as plain CSV files."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cache

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from games.courses.course_grades import Gradebook
from games.courses.standings import standings
from games.engine.grading import EXCUSED
from games.engine.spreadsheets import write_csv
from games.engine.table import Outcome
from games.models import Course, Placing, Seat, Table
from games.views.common import public_link
from games.views.courses.common import for_instructors
from games.views.courses.section_filter import SectionFilter, section_filter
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
    sections = section_filter(request, course)
    rows = [COLUMNS, *_rows(request, course, sections)]
    return download(write_csv(rows), _file_name(course, sections, "games"))


@require_safe
@for_instructors
def grades_csv(request: HttpRequest, course: Course) -> HttpResponse:
    """For a class whose list came from no gradebook. `letter`, `percent` and `points` are always
    the ladder's. A grade that is more than the ladder adds columns."""
    sections, book = section_filter(request, course), Gradebook(course)
    weights, ladder = book.weights, book.ladder
    header = ["name", "student_id", "letter", "percent", "points", "username", "email"]
    if not weights.all_ladder:
        header.append("section")
        header += [f"{c.slug}_{unit}" for c in weights.columns for unit in ("percent", "points")]
    rows: list[Sequence[object]] = [header]
    for pk, whole in book.of([each.student for each in ladder.values()]).items():
        s, grade = whole.student, ladder[pk].grade
        if s.dropped or not sections.admits(s.section_id):
            continue
        row = [s.name, s.student_id, grade.letter, grade.percent, grade.points, s.username, s.email]
        if not weights.all_ladder:
            row.append(sections.choices.get(str(s.section_id)))
            for score in (whole.score(column.slug) for column in weights.columns):
                row += [EXCUSED, EXCUSED] if score.excused else [score.percent, score.points]
        rows.append(row)
    return download(write_csv(rows), _file_name(course, sections, "grades"))


def _file_name(course: Course, sections: SectionFilter, contents: str) -> str:
    return f"{slugify(f'{course.name} {sections.name}') or 'course'}-{contents}.csv"


def _rows(
    request: HttpRequest, course: Course, sections: SectionFilter
) -> Iterator[tuple[object, ...]]:
    """A row for each player at each closed table, in the order of seating. An erased student's
    has no name and no teams, and goes with its hour's section."""
    played = {
        (game.table_id, pk): (standing.student, game)
        for pk, standing in standings(course).items()
        for game in standing.games
    }
    tables = Table.objects.filter(hour__course=course, closed_at__isnull=False)
    closed = {table.pk: table for table in tables.select_related("room")}
    hours = course.hours.in_bulk()
    seats = Seat.objects.filter(room__table__hour__course=course, score__isnull=False)
    scores = {(table, n): s for table, n, s in seats.values_list("room__table", "number", "score")}
    placings = Placing.objects.filter(table__in=tables)

    def local(moment: datetime | None) -> str:
        return f"{moment.astimezone(course.zone):%Y-%m-%d %H:%M:%S}" if moment else ""

    @cache
    def replay(code: str) -> str:
        return public_link(request, reverse("replay", args=[code]))

    for table_id, pk, seat, team, outcome in placings.values_list(
        "table", "student__pk", "seat", "team", "outcome"
    ):
        table = closed.get(table_id)
        if table is None or (pk and (table_id, pk) not in played):
            continue  # It has closed since the grades were read.
        hour, room = hours[table.hour_id], table.room
        if not sections.admits(played[table_id, pk][0].section_id if pk else hour.section_id):
            continue
        who: tuple[object, ...] = (f"Erased player {seat}", "")
        climb: tuple[object, ...] = (None, None, "no", "Erased")
        runoff = team is None
        hollow = room.hollow and not table.overruled and outcome == Outcome.DRAWN
        if pk:
            student, game = played[table_id, pk]
            who, runoff = (student.name, student.student_id), game.runoff
            climb = (game.team_before, game.team_after, _yes_no(game.counted), game.uncounted)
        yield (
            *(hour.date, hour, table.round, table.number, room.game),
            *(local(room.started_at), local(table.closed_at), course.time_zone),
            *(*who, seat, outcome, scores.get((table_id, seat)), *climb),
            *map(_yes_no, (hour.graded, runoff, hollow, table.voided, table.overruled)),
            table.computer,
            replay(room.code),
        )


def _yes_no(flag: bool) -> str:
    return "yes" if flag else "no"
