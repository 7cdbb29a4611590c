"""What the class gets wrong."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games import registry
from games.courses import mistake_report
from games.courses.flub_report import flub_report
from games.models import Course
from games.views.courses.common import for_instructors


@require_safe
@for_instructors
def mistakes(request: HttpRequest, course: Course) -> HttpResponse:
    hours = {str(hour.pk): hour for hour in course.hours.filter(tables__isnull=False).distinct()}
    tables = mistake_report.reported_tables(course)
    hour = None
    if asked := request.GET.get("hour"):
        if (hour := hours.get(asked)) is None:
            raise Http404("No games were played in such an hour of this course.")
        tables = tables.filter(hour=hour)
    games = [
        (registry.table_games[slug], breakdowns)
        for slug, reporter in registry.reporters.items()
        if (breakdowns := mistake_report.breakdowns(reporter, tables))
    ]
    context = {"course": course, "hours": hours.values(), "hour": hour, "games": games}
    context["flubs"] = flub_report(tables, course.students.all())
    return render(request, "games/courses/mistakes.html", context)
