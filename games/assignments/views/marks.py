"""The class's marks, and each student's attempts."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from games.access import Staff
from games.assignments import grid, mistakes
from games.assignments.actions import hand_marking, tracking
from games.assignments.forms.students import MarkForm
from games.assignments.marks import Markbook, timing_now
from games.assignments.models import Assignment, Attempt, graded
from games.assignments.views.common import changing, instructor, reading, shown
from games.engine.spreadsheets import write_csv
from games.models import Course, Student
from games.play.problem_kinds import Verdict
from games.play.tracked_kinds import TrackedKind
from games.views.courses.common import for_instructors, for_staff, students_asked_for
from games.views.courses.feedback import refusals_on
from games.views.downloads import download
from games.views.paging import page_of

PAGE_SIZE = 300
NAMED = 5


def _grid(
    request: HttpRequest, staff: Staff, book: Markbook, students: list[Student], every: bool
) -> dict[str, Any]:
    page = page_of(request, students, PAGE_SIZE)
    return {
        "course": staff.course,
        "staff": staff,
        "page": page,
        "every": every,
        "columns": [
            (task, book.problems[task.pk], sum(each.points for each in book.problems[task.pk]))
            for task in book.assignments
        ],
        "rows": grid.rows(staff.course, book, list(page), every),
    }


@require_safe
@for_staff
def all_marks(request: HttpRequest, staff: Staff) -> HttpResponse:
    sections, asked = students_asked_for(request, staff)
    students = list(asked.filter(dropped=False))
    book = Markbook(graded(staff.course), students)
    context = _grid(request, staff, book, students, "problems" in request.GET)
    return render(request, "assignments/all_marks.html", context | {"sections": sections})


@require_safe
@for_instructors
def marks_csv(request: HttpRequest, course: Course) -> HttpResponse:
    _, asked = students_asked_for(request, Staff(course, instructor(request), instructs=True))
    students = list(asked.filter(dropped=False).select_related("section"))
    rows = grid.csv_rows(Markbook(graded(course), students), students)
    return download(write_csv(rows), f"{slugify(course.name) or 'course'}-assignments.csv")


@require_safe
@reading
def marks(request: HttpRequest, staff: Staff, assignment: Assignment) -> HttpResponse:
    sections, asked = students_asked_for(request, staff)
    asked = asked.filter(make_ups=assignment) if assignment.makes_up_id else asked
    students = list(asked.filter(dropped=False))
    book = Markbook([assignment], students)
    problems, by_id = book.problems[assignment.pk], {each.pk: each for each in students}
    results = [book.result(assignment, student) for student in students]
    common = mistakes.commonest(problems, by_id)
    summaries, to_mark, by_class = [], [], []
    for place, problem in enumerate(problems):
        cells = [(result.terms.student, result.cells[place]) for result in results]
        waiting = [(student, problem) for student, cell in cells if cell.waiting]
        if problem.answers_url:
            by_class.append((problem, len(waiting)))
        # A few are quicker to reach by name, and an answer that fits no group can only be.
        if not problem.answers_url or len(waiting) <= NAMED:
            to_mark += waiting
        summaries.append(
            {
                "problem": problem,
                "tried": sum(cell.tried for _, cell in cells),
                "solved": sum(cell.tried and cell.solved == problem.parts for _, cell in cells),
                "hinted": sum(cell.hinted for _, cell in cells),
                "mistakes": common[problem.pk],
            }
        )
    context = {
        "assignment": assignment,
        "summaries": summaries,
        "to_mark": to_mark,
        "by_class": by_class,
        "sections": sections,
    }
    return render(
        request, "assignments/marks.html", _grid(request, staff, book, students, True) | context
    )


def _student_page(
    request: HttpRequest,
    staff: Staff,
    assignment: Assignment,
    student: Student,
    bound: dict[int, MarkForm],
) -> HttpResponse:
    result = Markbook([assignment], [student]).result(assignment, student)
    works = student.works.filter(problem__assignment=assignment).select_related("problem")
    works = works.prefetch_related("attempts__room").order_by("part")
    rows: list[dict[str, Any]] = []
    for problem, cell in result.rows:
        theirs = [work for work in works if work.problem_id == problem.pk]
        attempts = sorted((a for w in theirs for a in w.attempts.all()), key=lambda a: -a.pk)
        listed = [
            shown(attempt)
            | {
                "timing": timing_now(result.terms, attempt.timing, attempt.created_at),
                "form": bound.get(attempt.pk) or _mark_form(attempt),
                "open": attempt.pk in bound
                or (attempt.verdict == Verdict.UNDECIDED and attempt.given is None),
            }
            for attempt in attempts
        ]
        rows.append({"problem": problem, "cell": cell, "works": theirs, "attempts": listed})
        if isinstance(problem.plugin, TrackedKind):
            rows[-1]["panel"] = problem.plugin.panel(problem.content, student)
    context = {
        "course": staff.course,
        "staff": staff,
        "assignment": assignment,
        "student": student,
        "result": result,
        "terms": result.terms,
        "rows": rows,
        "folders": {a["folder"] for row in rows for a in row["attempts"] if "folder" in a},
    }
    return render(request, "assignments/student.html", context)


def _mark_form(attempt: Attempt, data: Any = None) -> MarkForm:
    initial = {"given": attempt.given, "comment": attempt.comment}
    return MarkForm(data, initial=initial, auto_id=f"mark{attempt.pk}_%s")


@require_safe
@reading
def student_work(
    request: HttpRequest, staff: Staff, assignment: Assignment, student_id: int
) -> HttpResponse:
    student = get_object_or_404(staff.students, pk=student_id)
    tracking.collect(assignment, student)
    return _student_page(request, staff, assignment, student, {})


@require_POST
@changing
def mark_attempt(request: HttpRequest, assignment: Assignment, attempt_id: int) -> HttpResponse:
    attempt = get_object_or_404(Attempt, work__problem__assignment=assignment, pk=attempt_id)
    form, student = _mark_form(attempt, request.POST), attempt.work.student
    if form.is_valid():
        with refusals_on(form):
            hand_marking.give_mark(attempt, instructor(request), **form.cleaned_data)
            messages.success(request, "Saved.")
            ids = [assignment.course_id, assignment.pk, student.pk]
            page = reverse("assignments:student_work", args=ids)
            return redirect(f"{page}#p{attempt.work.problem.position}")
    staff = Staff(assignment.course, instructor(request), instructs=True)
    return _student_page(request, staff, assignment, student, {attempt.pk: form})
