"""Marks as the rows of a table. A term has tens of thousands of cells, too many for a template."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from games.assignments.marks import Cell, Markbook, Result
from games.courses import duplicate_names
from games.models import Course, Student
from games.templatetags.grades import figure


@lru_cache(maxsize=1024)
def _cell(cell: Cell) -> tuple[str, str]:
    """Its class and its content."""
    if cell.waiting:
        return "waiting", "?"
    notes = "L" * cell.late + "H" * cell.hinted
    state = "whole" if cell.solved and cell.earned == cell.possible else "part"
    return state if cell.solved else "none", figure(cell.points) + (notes and f"<sup>{notes}</sup>")


def _total(result: Result) -> str:
    if result.terms.excused:
        return "excused"
    if result.waiting and not result.earned:
        return "?"
    return figure(result.earned) + " ?" * bool(result.waiting) if result.tried else "–"


def rows(
    course: Course, book: Markbook, students: Sequence[Student], every_problem: bool
) -> SafeString:
    """Each student's name, and for each assignment its problems, if wanted, and its total."""
    names = duplicate_names.for_instructors(course.pk)
    links = [task.get_absolute_url() for task in book.assignments]
    html = []
    for student in students:
        html.append(f'<tr><th scope="row"><bdi>{escape(names[student.pk])}</bdi></th>')
        for link, result in zip(links, book.results(student), strict=True):
            page = f"{link}students/{student.pk}/"
            for number, cell in enumerate(result.cells if every_problem else (), 1):
                if cell.tried:
                    state, content = _cell(cell)
                    html.append(
                        f'<td class="{state}"><a href="{page}#p{number}">{content}</a></td>'
                    )
                else:
                    html.append("<td>excused</td>" if cell.excused else "<td></td>")
            html.append(f'<td class="total"><a href="{page}">{_total(result)}</a></td>')
        html.append("</tr>")
    return mark_safe("".join(html))


def _in_csv(cell: Cell) -> str | None:
    if cell.excused:
        return "EX"
    return figure(cell.points) if cell.tried and not cell.waiting else None


def csv_rows(book: Markbook, students: Sequence[Student]) -> Iterator[list[object]]:
    """A problem that was not tried, or waits for a mark, is empty."""
    head: list[object] = ["Last name", "First name", "Student ID", "Section"]
    for task in book.assignments:
        head += [f"{task.title}: {problem.position}" for problem in book.problems[task.pk]]
        head += [f"{task.title}: total", f"{task.title}: out of"]
    yield head
    for student in students:
        row: list[object] = [student.last_name, student.first_name, student.student_id]
        row.append(student.section)
        for result in book.results(student):
            row += map(_in_csv, result.cells)
            excused = result.terms.excused
            row += ["EX", None] if excused else [figure(result.earned), figure(result.possible)]
        yield row
