"""A course's front page, and planning its hours."""

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from games import registry
from games.actions import hours, seating
from games.courses.student_status import current_hour
from games.engine.refusals import Refusal
from games.forms.hours import PlanForm
from games.models import Course, Hour
from games.views.common import form_page
from games.views.courses.common import for_instructors


@for_instructors
@require_safe
def front_page(request: HttpRequest, course: Course) -> HttpResponse:
    every = list(course.hours.annotate(games=Count("tables")).order_by("date", "pk"))
    current = current_hour(course)
    enrolled = course.students.filter(dropped=False)
    context = {
        "course": course,
        "current": current,
        "forecast": current and seating.forecast(current),
        "coming": [h for h in every if h.stage != Hour.Stage.ENDED and h != current],
        "past": [h for h in reversed(every) if h.stage == Hour.Stage.ENDED],
        "planned": bool(every),
        "played": any(hour.games for hour in every),
        "enrolled": enrolled.count(),
        "signed_in": enrolled.filter(claimed_at__isnull=False).count(),
    }
    return render(request, "games/courses/hours.html", context)


@for_instructors
@form_page
def new_hour(request: HttpRequest, course: Course) -> HttpResponse:
    return _plan(request, course, _form(request, course, None))


@for_instructors
@form_page
def copy_hour(request: HttpRequest, course: Course, hour_id: int) -> HttpResponse:
    like = get_object_or_404(course.hours, pk=hour_id)
    like.date = max(like.date, timezone.localdate())
    return _plan(request, course, _form(request, course, like))


@for_instructors
@form_page
def edit_hour(request: HttpRequest, course: Course, hour_id: int) -> HttpResponse:
    hour = get_object_or_404(course.hours, pk=hour_id)
    form = _form(request, course, hour)
    if hour.started_at:
        form.fix_what_has_begun()
    return _plan(request, course, form, hour)


def _form(request: HttpRequest, course: Course, like: Hour | None) -> PlanForm:
    return PlanForm(course, request.POST if request.method == "POST" else None, like)


def _plan(
    request: HttpRequest, course: Course, form: PlanForm, hour: Hour | None = None
) -> HttpResponse:
    if plan := form.plan():
        try:
            if hour:
                hours.change_plan(hour, plan)
                seating.advance(hour)
            saved = Hour.objects.get(pk=hour.pk) if hour else hours.plan_hour(course, plan)
        except Refusal as refusal:
            form.hour.add_error(None, str(refusal))
        else:
            if saved == current_hour(course):
                return redirect(saved)
            if forecast := seating.forecast(saved):
                messages.warning(request, f"{saved}: {forecast}")
            return redirect(course)
    games = [(registry.table_games[slug], options) for slug, options in form.games.items()]
    context = {"course": course, "hour": hour, "form": form, "games": games}
    return render(request, "games/courses/plan_hour.html", context)


@for_instructors
@require_POST
def delete_hour(request: HttpRequest, course: Course, hour_id: int) -> HttpResponse:
    try:
        hours.delete_hour(get_object_or_404(course.hours, pk=hour_id))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect(course)
