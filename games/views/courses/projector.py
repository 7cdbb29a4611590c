"""What the whole class may see. The instructor is signed in, so the page is never told who asks."""

from itertools import chain, groupby
from operator import itemgetter

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_safe

from games import access
from games.actions import play
from games.courses import duplicate_names
from games.courses.hour_dashboard import team_name
from games.engine.refusals import Malformed
from games.forms import number_in
from games.models import Hour, Placing, Table
from games.registry import plugin_of
from games.views.common import public_link
from games.views.courses.common import for_staff


@require_safe
@for_staff
def projector(request: HttpRequest, staff: access.Staff, hour_id: int) -> HttpResponse:
    course = staff.course
    hour = get_object_or_404(staff.hours, pk=hour_id)
    context: dict[str, object] = {
        "course": course,
        "hour": hour,
        "game": plugin_of(hour),
        "path": request.path,
    }
    if "table" in request.GET:
        try:
            number = number_in(request.GET, "table")
        except Malformed:
            raise Http404("This hour has no such table.") from None
        context |= _one_table(get_object_or_404(hour.tables, number=number))
    else:
        context |= _whole_class(hour)
        context["link"] = public_link(request, reverse("join_course", args=[course.code]))
        context["address"] = public_link(request, reverse("home")).rstrip("/")
    return HttpResponse(render_to_string("games/courses/projector.html", context))


def _one_table(table: Table) -> dict[str, object]:
    room = play.catch_up(table.room)
    if not access.may_project(room):
        return {"table": table}
    game = plugin_of(room)
    view = game.engine.view_for(game.fold(room), None)
    return {
        "table": table,
        "room": room,
        "board": game.board_at(room, view, None),
        "caption": game.narrate(view, room.names) if room.last_event else "",
    }


def _whole_class(hour: Hour) -> dict[str, object]:
    placings = Placing.objects.filter(table__hour=hour, live=True)
    rows = placings.values_list("table__number", "table__computer", "student__pk", "team")
    called = duplicate_names.for_classmates(hour.course_id)
    teams: dict[int | None, list[tuple[int, list[str]]]] = {}
    for (number, computer), group in groupby(rows, itemgetter(0, 1)):
        _, _, students, levels = zip(*group, strict=True)
        names = [called[pk] for pk in students] + (["Computer"] if computer else [])
        # A player who is alone in a team sits with another, and is shown under that one.
        teams.setdefault(max(levels, key=levels.count), []).append((number, names))
    present = hour.attendances.filter(present=True, student__dropped=False)
    waiting = present.filter(waiting_since__isnull=False).values_list("student_id", flat=True)
    running = hour.stage == Hour.Stage.RUNNING
    headed = [(team_name(team), teams[team]) for team in (None, 3, 2, 1) if team in teams]
    if headed and hour.course.hides_teams:
        headed = [("tables", sorted(chain.from_iterable(teams.values())))]
    return {
        "teams": headed,
        "waiting": sorted(called[pk] for pk in waiting) if running else [],
        "arrived": present.count(),
    }
