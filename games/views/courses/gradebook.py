"""The grades, with their arithmetic."""

from collections import Counter
from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games import registry
from games.access import Staff
from games.courses import mistake_report
from games.courses.course_grades import Gradebook
from games.courses.standings import LadderStanding, scale_of
from games.engine.grading import EXCUSED, LETTERS, Grade
from games.views.courses.common import for_staff
from games.views.courses.feedback import just_done
from games.views.courses.finding import named
from games.views.courses.section_filter import section_filter
from games.views.paging import page_of

PAGE_SIZE = 300
WEIGHTED_PAGE_SIZE = 100
"""A row of several parts takes twice the work."""


def hollow_draws(standing: LadderStanding) -> int:
    return sum(game.hollow and game.graded and not game.voided for game in standing.games)


def distribution(grades: Iterable[Grade]) -> dict[str, int]:
    counts = Counter(grade.letter for grade in grades)
    return {letter or "None": counts[letter] for letter in (*LETTERS, EXCUSED, "")}


@require_safe
@for_staff
def gradebook(request: HttpRequest, staff: Staff) -> HttpResponse:
    course = staff.course
    sections, book = section_filter(request, course, staff), Gradebook(course)
    weights, ladder = book.weights, book.ladder
    everyone = [
        each
        for each in ladder.values()
        if staff.covers(each.student.section_id) and sections.admits(each.student.section_id)
    ]
    enrolled = [each for each in everyone if not each.student.dropped]
    records = mistake_report.proof_records(mistake_report.reported_tables(course))
    size = PAGE_SIZE if weights.all_ladder else WEIGHTED_PAGE_SIZE
    page = page_of(request, named(request, enrolled), size)
    # First, since a panel may need everyone's grades, which then serve the page too.
    panels = [draw(book) for draw in registry.gradebook_panels if staff.instructs]
    grades = book.of([each.student for each in page])
    context = {
        "course": course,
        "staff": staff,
        "sections": sections,
        "scale": scale_of(course),
        "weights": weights,
        "all_ladder": weights.all_ladder,
        "enrolled": len(enrolled),
        "dropped": [each.student for each in everyone if each.student.dropped],
        "distribution": distribution(each.grade for each in enrolled),
        "page": page,
        "rows": [(grade, hollow_draws(ladder[pk]), records[pk]) for pk, grade in grades.items()],
        "intervention": just_done(request, course) if staff.instructs else None,
        "panels": panels,
    }
    return render(request, "games/courses/gradebook.html", context)
