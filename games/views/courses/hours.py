"""A course's front page, and planning its hours."""

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from games import registry
from games.access import Staff
from games.actions import hours, seating
from games.courses.student_status import current_hours
from games.engine.refusals import Refusal
from games.forms.hours import PlanForm
from games.models import Hour
from games.views.common import form_page
from games.views.courses.common import for_staff, way_into
from games.views.courses.feedback import refusals_on


@for_staff
@require_safe
def front_page(request: HttpRequest, staff: Staff) -> HttpResponse:
    every = list(staff.hours.annotate(games=Count("tables")).order_by("date", "pk"))
    current = [hour for hour in current_hours(staff.course) if staff.covers(hour.section_id)]
    played = any(hour.games for hour in every)
    enrolled = staff.students.filter(dropped=False)
    context = {
        "course": staff.course,
        "current": [(hour, seating.forecast(hour)) for hour in current],
        "coming": [h for h in every if h.stage != Hour.Stage.ENDED and h not in current],
        "past": [h for h in reversed(every) if h.stage == Hour.Stage.ENDED],
        "way_in": None if played else way_into(staff.course),
        "planned": bool(every),
        "played": played,
        "enrolled": enrolled.count(),
        "signed_in": enrolled.filter(claimed_at__isnull=False).count(),
    }
    return render(request, "games/courses/hours.html", context)


@for_staff
@form_page
def new_hour(request: HttpRequest, staff: Staff) -> HttpResponse:
    return _plan(request, staff, _form(request, staff, None))


@for_staff
@form_page
def copy_hour(request: HttpRequest, staff: Staff, hour_id: int) -> HttpResponse:
    like = get_object_or_404(staff.hours, pk=hour_id)
    like.date = max(like.date, timezone.localdate())
    return _plan(request, staff, _form(request, staff, like))


@for_staff
@form_page
def edit_hour(request: HttpRequest, staff: Staff, hour_id: int) -> HttpResponse:
    hour = get_object_or_404(staff.hours, pk=hour_id)
    form = _form(request, staff, hour)
    if hour.started_at:
        form.fix_what_has_begun()
    return _plan(request, staff, form, hour)


def _form(request: HttpRequest, staff: Staff, like: Hour | None) -> PlanForm:
    return PlanForm(staff, request.POST if request.method == "POST" else None, like)


def _plan(
    request: HttpRequest, staff: Staff, form: PlanForm, hour: Hour | None = None
) -> HttpResponse:
    course = staff.course
    if plan := form.plan():
        with refusals_on(form.hour):
            if hour:
                hours.change_plan(hour, plan)
                seating.advance(hour)
            saved = Hour.objects.get(pk=hour.pk) if hour else hours.plan_hour(course, plan)
            if saved in current_hours(course):
                return redirect(saved)
            if forecast := seating.forecast(saved):
                messages.warning(request, f"{saved.label}: {forecast}")
            return redirect(course)
    games = [(registry.table_games[slug], options) for slug, options in form.games.items()]
    context = {"course": course, "hour": hour, "form": form, "games": games}
    return render(request, "games/courses/plan_hour.html", context)


@for_staff
@require_POST
def delete_hour(request: HttpRequest, staff: Staff, hour_id: int) -> HttpResponse:
    try:
        hours.delete_hour(get_object_or_404(staff.hours, pk=hour_id))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect(staff.course)
