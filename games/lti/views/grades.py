"""Choosing which grades go to a learning system, and seeing what became of each."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from games.actions.grades import AlreadyDone
from games.courses.course_grades import Gradebook
from games.engine.refusals import Refusal
from games.lib.form_tokens import new_token, read_token
from games.lti.actions import grades_release as actions
from games.lti.grades_form import ReleaseForm
from games.lti.grades_report import TROUBLE, Report
from games.lti.models import Context, Release
from games.models import Course, Person
from games.views.courses.common import for_instructors
from games.views.paging import page_of

PAGE_SIZE = 300


def _release_of(course: Course) -> Release:
    return Release.objects.filter(course=course).first() or Release(course=course)


@for_instructors
@require_http_methods(["GET", "HEAD", "POST"])
def grades(request: HttpRequest, course: Course) -> HttpResponse:
    if not Context.objects.filter(course=course).exists():
        return redirect("lti:course", course.pk)
    book, release, refused = Gradebook(course), _release_of(course), ""
    choosing = request.method == "POST" and "again" not in request.POST
    form = ReleaseForm(book.weights, release, request.POST if choosing else None)
    if request.method == "POST" and (not choosing or form.is_valid()):
        try:
            with suppress(AlreadyDone):
                _act(request, course, form)
            return redirect("lti:grades", course.pk)
        except Refusal as refusal:
            refused = str(refusal)
    report = Report(book, release)
    troubled = [row for row in report.rows if any(line.state in TROUBLE for line in row[1])]
    narrowed = "trouble" in request.GET
    context = {
        "course": course,
        "form": form,
        "refused": refused,
        "token": new_token(),
        "report": report,
        "release": release,
        "troubled": len(troubled),
        "narrowed": narrowed,
        "page": page_of(request, troubled if narrowed else report.rows, PAGE_SIZE),
        "now": timezone.now(),
    }
    status = 422 if request.method == "POST" else 200
    return render(request, "lti/grades.html", context, status=status)


def _act(request: HttpRequest, course: Course, form: ReleaseForm) -> None:
    assert isinstance(request.user, Person)
    token = read_token(request.POST)
    if form.is_bound:
        mode = Release.Mode(form.cleaned_data["mode"])
        actions.choose(course, request.user, mode, form.labels, token)
    elif request.POST["again"] == "all":
        actions.send_all_again(course, request.user, token)
    else:
        actions.try_now(course)


def panel(book: Gradebook) -> str:
    """On the course's own page of grades, so that one which is wrong elsewhere is seen."""
    course = book.course
    if not Context.objects.filter(course=course).exists():
        return ""
    release = _release_of(course)
    report = Report(book, release) if release.released_at else None
    context = {"course": course, "release": release, "report": report}
    return render_to_string("lti/grades_panel.html", context)
