"""A student's front page, from which their phone goes to each table."""

from contextlib import suppress

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from games.actions import hours, play, seating
from games.courses import standings
from games.courses.student_status import hour_of, whereabouts
from games.db import compiled_queries
from games.engine.refusals import Refusal
from games.lib.form_tokens import new_token
from games.models import Hour, Placing, Student
from games.registry import plugin_of, student_panels
from games.views.courses.common import for_students


@compiled_queries.by_id
def _last_game(student_id: int) -> QuerySet[Placing]:
    played = Placing.objects.filter(student=student_id, live=False).select_related("table__room")
    return played.order_by("-table_id")[:1]


@for_students
@require_safe
def classroom(request: HttpRequest, student: Student) -> HttpResponse:
    course = student.course
    hour = hour_of(student)
    # An hour that has just ended or been deleted refuses, and its signal brings the page back.
    with suppress(Refusal):
        if hour and hours.check_in(hour, student):
            seating.advance(hour)
    where = whereabouts(student, hour)
    if where.table:
        # A whole class asks for this at once, and each phone shows it only for a moment.
        context: dict[str, object] = {"course": course, "table": where.table}
        return HttpResponse(render_to_string("games/courses/to_table.html", context))
    coming = course.hours.filter(stage=Hour.Stage.PLANNED, date__gt=timezone.localdate())
    coming = coming.filter(Q(section=None) | Q(section=student.section_id))
    # A whole class comes back here between games, so these wait until the hour is over.
    panels = () if hour and hour.started_at else (draw(student) for draw in student_panels)
    context = {
        "course": course,
        "where": where,
        "team": standings.team_of(student),
        "next_hour": None if hour else coming.first(),
        "panels": list(filter(None, panels)),
        "last_game": _last_game.first(student.pk),
    }
    return render(request, "games/courses/classroom.html", context)


@for_students
@require_POST
def leave_class(request: HttpRequest, student: Student) -> HttpResponse:
    """A game in progress goes on, unless the student also resigns it. One that they have not
    seen is stopped, and not lost."""
    hour = hour_of(student)
    # Whatever refuses has ended meanwhile, which leaves nothing to do.
    with suppress(Refusal):
        if hour:
            hours.depart(hour, student)
        table = whereabouts(student, hour).table
        resigns = table and request.POST.get("resign") == table.room.code
        if table and resigns and not seating.call_off(table, student):
            room, seat = table.room, table.placings.get(student=student).seat
            resignation = plugin_of(room).read_form(room, seat, QueryDict("action=resign"))
            play.perform(room, resignation, new_token())
    return _back(request, student)


@for_students
@require_POST
def return_to_class(request: HttpRequest, student: Student) -> HttpResponse:
    with suppress(Refusal):
        if hour := hour_of(student):
            hours.arrive(hour, student)
            seating.advance(hour)
    return _back(request, student)


def _back(request: HttpRequest, student: Student) -> HttpResponse:
    page = reverse("classroom", args=[student.course_id])
    if "HX-Request" not in request.headers:
        return redirect(page)
    # A table's page hears of the change by its socket, and keeps what is being written.
    stays = "resign" not in request.POST
    return HttpResponse(status=204) if stays else HttpResponseClientRedirect(page)
