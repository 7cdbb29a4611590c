"""A course's grades, as a file for Canvas, Moodle, Blackboard or Brightspace."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods

from games.actions.students import entry_of
from games.courses.course_grades import Column, CourseGrade, Weights, course_grades
from games.engine.rosters.corrections import identify
from games.engine.rosters.entries import Entry
from games.engine.rosters.grade_files import (
    GradeColumn,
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
from games.forms.grade_files import FilledColumns, NewColumns
from games.forms.rosters import GradebookForm, seal_sheet, unseal_sheet
from games.models import Course
from games.views.courses.common import for_instructors
from games.views.courses.feedback import refusals_on
from games.views.courses.section_filter import SectionFilter, section_filter
from games.views.downloads import download


@dataclass(frozen=True)
class _Export:
    course: Course
    sections: SectionFilter
    columns: list[Column]
    graded: list[tuple[Entry, CourseGrade]]
    elsewhere: list[Entry]
    """The students of the sections that were not asked for."""
    dropped: list[Entry]

    def marks(self, column: Column) -> list[Mark]:
        scores = ((entry, grade.score(column.slug)) for entry, grade in self.graded)
        return [Mark(entry, score.exact, score.excused) for entry, score in scores]

    def grade_column(self, column: Column, where: int | str, out_of: Decimal) -> GradeColumn:
        return GradeColumn(self.marks(column), where, out_of)

    def context(self, students: Sequence[Entry]) -> dict[str, Any]:
        """For a page, which says who of these students get no points in each column."""
        # Two students can have equal details.
        wanted = set(map(id, students))
        gaps = []
        for column in self.columns:
            blank = [m for m in self.marks(column) if m.percent is None and id(m.student) in wanted]
            ungraded = [mark.student for mark in blank if not mark.excused]
            gaps.append((column, ungraded, [mark.student for mark in blank if mark.excused]))
        several = len(self.columns) > 1
        return {"course": self.course, "sections": self.sections, "gaps": gaps, "several": several}


@for_instructors
@require_http_methods(["GET", "HEAD", "POST"])
def grade_file(request: HttpRequest, course: Course) -> HttpResponse:
    """`?system=canvas` downloads a new file. A POST fills in the system's own."""
    export = _export(course, section_filter(request, course))
    upload = GradebookForm()
    if request.method == "POST":
        upload = GradebookForm(request.POST, request.FILES)
        with refusals_on(upload):
            if "sheet" in request.POST:
                return _fill(request, export, unseal_sheet(course, request.POST))
            if upload.is_valid():
                return _fill(request, export, upload.sheet())

    names = NewColumns(export.columns, request.GET)
    first, *more = (export.grade_column(each, name, each.weight) for each, name in names.chosen())
    canvas_headings = course.list_layout.get("canvas", ())
    files = {
        system.value: new_file(
            system,
            first.marks,
            str(first.where),
            first.out_of,
            canvas_headings,
            more=more,
            others=export.elsewhere,
        )
        for system in System
    }
    students = [entry for entry, _ in export.graded]
    wanted = request.GET.get("system", "")
    if wanted in files and names.is_valid() and len(files[wanted].left_out) < len(students):
        return _download(export, wanted, files[wanted])
    context = export.context(students) | {
        "names": names,
        "upload": upload,
        "files": files,
        "identified": any(len(file.unknown) < len(students) for file in files.values()),
        "from_canvas": bool(canvas_headings),
        "students": students,
        "doubted": [student for student in students if student.doubt],
    }
    status = 422 if wanted or not names.is_valid() or upload.is_bound else 200
    return render(request, "games/courses/grade_file.html", context, status=status)


def _export(course: Course, sections: SectionFilter) -> _Export:
    weights = Weights.of(course)
    everyone = list(course_grades(course, weights=weights).values())
    entries = identify([entry_of(each.student) for each in everyone])
    export = _Export(course, sections, weights.columns, [], [], [])
    for entry, grade in zip(entries, everyone, strict=True):
        if grade.student.dropped:
            export.dropped.append(entry)
        elif sections.admits(grade.student.section_id):
            export.graded.append((entry, grade))
        else:
            export.elsewhere.append(entry)
    return export


def _fill(request: HttpRequest, export: _Export, sheet: Sheet) -> HttpResponse:
    layout, answered = find_layout(sheet), "sheet" in request.POST
    choices = FilledColumns(sheet, layout, export.columns, request.POST if answered else None)
    first, *more = (export.grade_column(*chosen) for chosen in choices.chosen())
    absent = [*export.elsewhere, *export.dropped]
    file = filled_file(
        sheet, layout, first.marks, first.where, first.out_of, dropped=absent, more=more
    )
    if choices.is_valid():
        return _download(export, "grades", file)
    context = export.context([mark.student for mark in file.placed]) | {
        "choices": choices,
        "refused": answered,
        "file": file,
        "matched": len(file.placed),
        "sheet": seal_sheet(export.course, sheet),
        "system": system_of(layout.header(sheet)),
    }
    status = 422 if answered else 200
    return render(request, "games/courses/fill_grade_file.html", context, status=status)


def _download(export: _Export, kind: str, file: GradeFile) -> HttpResponse:
    name = slugify(f"{export.course.name} {export.sections.name} {kind}", allow_unicode=True)
    return download(write_csv(file.rows), f"{name}.csv")
