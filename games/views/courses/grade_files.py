"""The ladder's grades, as a file for Canvas, Moodle, Blackboard or Brightspace."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods

from games.actions.students import entry_of
from games.courses.standings import standings
from games.engine.grading import EXCUSED
from games.engine.refusals import Refusal
from games.engine.rosters.corrections import identify
from games.engine.rosters.entries import Entry
from games.engine.rosters.grade_files import (
    GradeFile,
    Mark,
    System,
    filled_file,
    new_file,
    system_of,
)
from games.engine.rosters.layouts import find_layout
from games.engine.rosters.sheets import Sheet
from games.engine.spreadsheets import write_csv
from games.forms.rosters import (
    DEFAULT_HEADING,
    FillForm,
    GradebookForm,
    HeadingForm,
    seal_sheet,
    unseal_sheet,
)
from games.models import Course
from games.views.courses.common import for_instructors
from games.views.downloads import download


@for_instructors
@require_http_methods(["GET", "HEAD", "POST"])
def grade_file(request: HttpRequest, course: Course) -> HttpResponse:
    """`?system=canvas` downloads a new file. A POST fills in the system's own."""
    marks, dropped = _marks(course)
    upload = GradebookForm()
    if request.method == "POST":
        upload = GradebookForm(request.POST, request.FILES)
        try:
            if "sheet" in request.POST:
                return _fill(request, course, marks, dropped, unseal_sheet(course, request.POST))
            if upload.is_valid():
                return _fill(request, course, marks, dropped, upload.sheet())
        except Refusal as refusal:
            upload.add_error(None, str(refusal))

    form = HeadingForm({"heading": request.GET.get("heading", DEFAULT_HEADING)})
    heading = form.cleaned_data["heading"] if form.is_valid() else DEFAULT_HEADING
    canvas_headings = course.list_layout.get("canvas", ())
    files = {
        system.value: new_file(system, marks, heading, course.weight, canvas_headings)
        for system in System
    }
    wanted = request.GET.get("system", "")
    if wanted in files and form.is_valid() and len(files[wanted].left_out) < len(marks):
        return _download(course, wanted, files[wanted])
    context = {
        "course": course,
        "form": form,
        "upload": upload,
        "files": files,
        "from_canvas": bool(canvas_headings),
        "marks": marks,
        "doubted": [mark.student for mark in marks if mark.student.doubt],
        **_without_points(marks),
    }
    status = 422 if wanted or form.errors or upload.is_bound else 200
    return render(request, "games/courses/grade_file.html", context, status=status)


def _marks(course: Course) -> tuple[list[Mark], list[Entry]]:
    """The marks of those in the course, and the students who were dropped from it."""
    everyone = list(standings(course).values())
    entries = identify([entry_of(each.student) for each in everyone])
    marks, dropped = [], []
    for entry, each in zip(entries, everyone, strict=True):
        if each.student.dropped:
            dropped.append(entry)
        else:
            marks.append(Mark(entry, each.grade.percent, each.grade.letter == EXCUSED))
    return marks, dropped


def _without_points(marks: Sequence[Mark]) -> dict[str, list[Entry]]:
    return {
        "ungraded": [mark.student for mark in marks if mark.percent is None and not mark.excused],
        "excused": [mark.student for mark in marks if mark.excused],
    }


def _fill(
    request: HttpRequest, course: Course, marks: list[Mark], dropped: list[Entry], sheet: Sheet
) -> HttpResponse:
    layout = find_layout(sheet)
    form = FillForm(sheet, layout, course.weight, request.POST if "sheet" in request.POST else None)
    column = form.column() if form.is_valid() else DEFAULT_HEADING
    maximum = form.cleaned_data["maximum"] if form.is_valid() else None
    file = filled_file(
        sheet, layout, marks, column, course.weight, maximum=maximum, dropped=dropped
    )
    if form.is_valid():
        return _download(course, "grades", file)
    context = {
        "course": course,
        "form": form,
        "file": file,
        "matched": len(file.placed),
        "sheet": seal_sheet(course, sheet),
        "system": system_of(layout.header(sheet)),
        **_without_points(file.placed),
    }
    status = 422 if form.is_bound else 200
    return render(request, "games/courses/fill_grade_file.html", context, status=status)


def _download(course: Course, kind: str, file: GradeFile) -> HttpResponse:
    name = slugify(f"{course.name} {kind}", allow_unicode=True)
    return download(write_csv(file.rows), f"{name}.csv")
