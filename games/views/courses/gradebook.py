"""The grades with their arithmetic, and a preview of another scale."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from games.actions import gradebook as actions
from games.actions.grades import AlreadyDone
from games.courses import course_log, mistake_report
from games.courses.standings import LadderStanding, scale_of, standings
from games.engine.grading import EXCUSED, LETTERS, Grade, Scale
from games.engine.refusals import Refusal
from games.forms.grades import ReasonForm, ScaleForm
from games.lib.form_tokens import new_token, read_token
from games.models import Course, Intervention
from games.views.courses.common import for_instructors
from games.views.courses.finding import named
from games.views.paging import page_of

PAGE_SIZE = 300


def hollow_draws(standing: LadderStanding) -> int:
    return sum(game.hollow and game.graded and not game.voided for game in standing.games)


def just_done(request: HttpRequest, course: Course) -> Intervention | None:
    """The change that the instructor was redirected from, which `done` names by its token."""
    token = request.GET.get("done", "")
    if not token.isalnum():
        return None
    return course_log.interventions_in(course).filter(token=token).first()


def _enrolled(course: Course) -> list[LadderStanding]:
    return [each for each in standings(course).values() if not each.student.dropped]


def _distribution(grades: Iterable[Grade]) -> dict[str, int]:
    counts = Counter(grade.letter for grade in grades)
    return {letter or "None": counts[letter] for letter in (*LETTERS, EXCUSED, "")}


@require_safe
@for_instructors
def gradebook(request: HttpRequest, course: Course) -> HttpResponse:
    everyone = list(standings(course).values())
    enrolled = [each for each in everyone if not each.student.dropped]
    records = mistake_report.proof_records(mistake_report.reported_tables(course))
    page = page_of(request, named(request, enrolled), PAGE_SIZE)
    context = {
        "course": course,
        "scale": scale_of(course),
        "enrolled": len(enrolled),
        "dropped": [each.student for each in everyone if each.student.dropped],
        "distribution": _distribution(each.grade for each in enrolled),
        "page": page,
        "rows": [
            (each.student, each.grade, hollow_draws(each), records[each.student.pk])
            for each in page
        ],
        "intervention": just_done(request, course),
    }
    return render(request, "games/courses/gradebook.html", context)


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
                    actions.set_scale, course, values=form.cleaned_data, **why.cleaned_data
                )
                if response := logged(request, form, save, reverse("gradebook", args=[course.pk])):
                    return response
        context |= _preview(course, Scale(**form.cleaned_data))
    return render(request, "games/courses/scale.html", {**context, "why": why})


def logged(
    request: HttpRequest, form: BaseForm, action: Callable[..., None], page: str
) -> HttpResponse | None:
    """Give an action its instructor and token, and go to a page that shows what it changed. With
    no response, the form says what is wrong."""
    try:
        token = read_token(request.POST)
        with suppress(AlreadyDone):
            action(instructor=request.user, token=token)
    except Refusal as refusal:
        form.add_error(None, str(refusal))
        return None
    return redirect(f"{page}?done={token}")


def _preview(course: Course, scale: Scale) -> dict[str, Any]:
    rows = [(s.student, s.grade, replace(s.grade, scale=scale)) for s in _enrolled(course)]
    return {
        "proposed": scale,
        "before": _distribution(old for _, old, _ in rows),
        "after": _distribution(new for _, _, new in rows),
        "relettered": [
            (student, old, new) for student, old, new in rows if old.letter != new.letter
        ],
        "repointed": sum(old.points != new.points for _, old, new in rows),
    }
