"""Importing a class list: choose it, check the preview, confirm."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from games.actions import rosters
from games.engine.refusals import Refusal
from games.engine.rosters.entries import read_roster
from games.engine.rosters.sheets import Sheet
from games.forms.rosters import LayoutForm, ListForm, seal, seal_sheet, unseal, unseal_sheet
from games.lib import form_tokens
from games.models import Course
from games.views.courses.common import for_instructors
from games.views.courses.feedback import refusals_on


@for_instructors
@require_http_methods(["GET", "HEAD", "POST"])
def import_roster(request: HttpRequest, course: Course) -> HttpResponse:
    posted = request.method == "POST"
    form = ListForm(request.POST, request.FILES) if posted else ListForm()
    if posted and not course.archived and form.is_valid():
        with refusals_on(form):
            if "sheet" in request.POST:
                sheet = unseal_sheet(course, request.POST)
                return _preview(request, course, sheet, LayoutForm(sheet, request.POST))
            sheet, others = form.sheets()
            if others:
                names = ", ".join(f"“{name}”" for name in others)
                messages.warning(request, f"Only one sheet is read. Left unread: {names}.")
            return _preview(request, course, sheet, LayoutForm.guessed(sheet))
    status = 200 if not posted else 409 if course.archived else 422
    context = {"course": course, "form": form}
    return render(request, "games/courses/import_roster.html", context, status=status)


def _preview(request: HttpRequest, course: Course, sheet: Sheet, form: LayoutForm) -> HttpResponse:
    context = {"course": course, "form": form, "sheet": seal_sheet(course, sheet)}
    roster = None
    if form.is_valid():
        with refusals_on(form):
            roster = read_roster(sheet, form.layout())
    if roster is None:
        return render(request, "games/courses/roster_preview.html", context, status=422)

    if "confirm" in request.POST:
        shown = unseal(course, "shown", request.POST)
        # Columns that were changed and not yet looked at get a preview of their own.
        if shown["layout"] == form.cleaned_data:
            drop = shown["missing"] if "drop" in request.POST else []
            form_tokens.claim()
            try:
                rosters.import_roster(course, roster, drop)
            except Refusal as refusal:
                messages.error(request, f"Nothing was imported. {refusal}")
            else:
                count = course.students.filter(dropped=False).count()
                messages.success(request, f"The list is imported. Students in the course: {count}.")
                return redirect("students", course.pk)
        else:
            messages.warning(request, "You changed the columns, so check the list once more.")

    plan = rosters.plan_import(course, roster)
    shown = {"layout": form.cleaned_data, "missing": [student.pk for student in plan.missing]}
    doubt = form.layout().doubt
    context |= {
        "roster": roster,
        "plan": plan,
        "overlooked": [column for column in roster.unread if column.seems],
        "doubt": doubt and doubt.name,
        "shown": seal(course, "shown", shown),
    }
    return render(request, "games/courses/roster_preview.html", context)
