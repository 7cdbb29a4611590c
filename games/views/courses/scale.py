"""Changing the weights and cut-offs, after a preview of what that does to grades."""

from dataclasses import asdict, replace
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from games.actions import gradebook as actions
from games.courses.course_grades import Weights, course_grades
from games.courses.standings import standings
from games.engine.grading import Scale
from games.forms.grades import ReasonForm, ScaleForm
from games.lib.form_tokens import new_token
from games.models import Course
from games.views.courses.common import for_instructors
from games.views.courses.feedback import logged
from games.views.courses.gradebook import distribution


@require_http_methods(["GET", "HEAD", "POST"])
@for_instructors
def grade_scale(request: HttpRequest, course: Course) -> HttpResponse:
    """Only the very figures that have been previewed are saved."""
    form = ScaleForm(course, request.POST if request.method == "POST" else None)
    why = ReasonForm(initial={"reason": request.POST.get("reason")}, use_required_attribute=False)
    context: dict[str, Any] = {"course": course, "form": form, "token": new_token()}
    if form.is_valid():
        if "save" in request.POST and request.POST.get("previewed") != form.fingerprint:
            form.add_error(
                None, "The figures changed after the preview. Check this one, then save."
            )
        elif "save" in request.POST:
            why = ReasonForm(request.POST, use_required_attribute=False)
            if why.is_valid():
                save = partial(
                    actions.set_scale,
                    course,
                    values=asdict(form.scale),
                    part_weights=form.weights.others,
                    **why.cleaned_data,
                )
                if response := logged(request, form, save, reverse("gradebook", args=[course.pk])):
                    return response
        context |= _preview(course, form.scale, form.weights)
    return render(request, "games/courses/scale.html", {**context, "why": why})


def _preview(course: Course, scale: Scale, weights: Weights) -> dict[str, Any]:
    stored = Weights.of(course)
    now = {pk: each for pk, each in standings(course).items() if not each.student.dropped}
    then = {pk: replace(s, grade=replace(s.grade, scale=scale)) for pk, s in now.items()}
    rows = [(each.student, each.grade, then[pk].grade) for pk, each in now.items()]
    students = [each.student for each in now.values()]
    before = course_grades(course, students, weights=stored, ladder=now)
    after = course_grades(course, students, weights=weights, ladder=then)
    totals = [(each.student, each.total, after[pk].total) for pk, each in before.items()]
    return {
        "proposed": weights,
        "weighted": not (stored.all_ladder and weights.all_ladder),
        "retotalled": [row for row in totals if row[1].percent != row[2].percent],
        "before": distribution(old for _, old, _ in rows),
        "after": distribution(new for _, _, new in rows),
        "relettered": [
            (student, old, new) for student, old, new in rows if old.letter != new.letter
        ],
        "repointed": sum(old.points != new.points for _, old, new in totals),
    }
