"""What an instructor is told about each student's grades on a platform."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime
from enum import Enum
from typing import Any

from games.courses.course_grades import Column, CourseGrade, Gradebook
from games.lti.grades_ledger import (
    EMPTY,
    Cell,
    Ledger,
    Points,
    chosen_columns,
    points_for,
    points_in,
    takes_grades,
)
from games.lti.models import LineItem, Member, Release, ReleasedGrade, SentScore
from games.models import Person


class State(Enum):
    SENT = "Sent"
    CLEARED = "Cleared"
    NO_GRADE = "No grade yet"
    EXCUSED = "Excused"
    WAITING = "Waiting to go"
    UNRELEASED = "Not released"
    CHANGED = "Changed since release"
    FAILED = "Not sent"
    UNMATCHED = "Not matched"
    LEFT = "Dropped"


TROUBLE = {State.CHANGED, State.FAILED, State.UNMATCHED}


@dataclass(frozen=True)
class Line:
    """One student's grade in one column of one gradebook."""

    title: str
    state: State
    now: Points
    why: str = ""
    acknowledged: SentScore | None = None
    retry_at: datetime | None = None

    @property
    def tone(self) -> str:
        return "bad" if self.state in TROUBLE else "good" if self.state is State.SENT else ""


class Report:
    def __init__(self, book: Gradebook, release: Release) -> None:
        self.release, self.ledger = release, Ledger(book.course)
        self.held = release.mode == Release.Mode.HELD
        self.contexts = list(self.ledger.contexts.values())
        self.closed = [context for context in self.contexts if not takes_grades(context)]
        self._columns = {each.slug: each for each in chosen_columns(book.weights, release)}
        made = {(item.context_id, item.slug) for item in self.ledger.items}
        unmade = [
            LineItem(context=context, slug=slug)
            for context in self.contexts
            for slug in self._columns
            if (context.pk, slug) not in made
        ]
        cells: defaultdict[tuple[int | None, str], list[Cell]] = defaultdict(list)
        self._left_behind: defaultdict[int | None, list[Cell]] = defaultdict(list)
        for item in [*self.ledger.items, *unmade]:
            for cell in self.ledger.cells(item):
                if item.slug in self._columns:
                    cells[cell.member.student_id, item.slug].append(cell)
                elif cell.owed and not item.deleted:
                    self._left_behind[cell.member.student_id].append(cell)
        self._cells = cells
        self.troubled_columns = [
            item
            for item in self.ledger.items
            if item.slug in self._columns and (item.deleted or (item.problem and not self.held))
        ]
        for item in self.troubled_columns:
            item.label = item.label or self._columns[item.slug].title
        grades = book.everyones().values() if release.pk else ()
        self.rows = [(grade.student, self._lines(grade)) for grade in grades]
        self.counts = Counter(
            state.name for _, lines in self.rows for state in {line.state for line in lines}
        )

    def _lines(self, grade: CourseGrade) -> list[Line]:
        lines = []
        for column in self._columns.values():
            cells = self._cells[grade.student.pk, column.slug]
            lines += [self._line(grade, column, cell) for cell in cells]
            if not cells:
                lines.append(_unmatched(grade, column))
        for cell in self._left_behind[grade.student.pk]:
            why = "This column is no longer chosen, so its grade is to be cleared."
            lines.append(self._undelivered(cell, cell.item.label or cell.item.slug, EMPTY, why))
        return lines

    def _line(self, grade: CourseGrade, column: Column, cell: Cell) -> Line:
        score, title = grade.score(column.slug), column.title
        now, last = points_for(score), _acknowledged(cell)
        if len(self.contexts) > 1:
            title += f", in {cell.item.context}"
        if grade.student.dropped or cell.member.role != Member.Role.LEARNER:
            why = "Nothing more is sent for someone who is no longer a student in the course."
            return Line(title, State.LEFT, now, why, last)
        if now != cell.released and self.release.mode != Release.Mode.LIVE:
            if self.held and cell.sent is None:
                return Line(title, State.UNRELEASED, now)
            return Line(title, State.CHANGED, now, "It goes at your next release.", last)
        unplaced = cell.item.deleted and now != EMPTY
        if cell.owed or now != cell.released or unplaced:
            return self._undelivered(cell, title, now)
        if score.excused:
            why = "No excuse can be sent, so the grade is left empty. Excuse them there too."
            return Line(title, State.EXCUSED, now, why, last)
        if now == EMPTY:
            return Line(title, State.CLEARED if last else State.NO_GRADE, now, "", last)
        return Line(title, State.SENT, now, "", last)

    def _undelivered(self, cell: Cell, title: str, now: Points, why: str = "") -> Line:
        item, sent, last = cell.item, cell.sent, _acknowledged(cell)
        if self.held:
            state = State.CHANGED if sent and not self.release.restored else State.UNRELEASED
            return Line(title, state, now, why or "Sending is stopped.", last)
        if not takes_grades(item.context):
            return Line(title, State.FAILED, now, "The learning system takes no grades from us.")
        if item.deleted:
            return Line(title, State.FAILED, now, "Its column was deleted.")
        if sent and sent.problem:
            return Line(title, State.FAILED, now, sent.problem, None, sent.retry_at)
        if item.failures:
            return Line(title, State.FAILED, now, "Its column has a problem: see above.", last)
        return Line(title, State.WAITING, now, why, last)


def _acknowledged(cell: Cell) -> SentScore | None:
    return cell.sent if cell.sent and cell.sent.acknowledged_at and not cell.item.deleted else None


def _unmatched(grade: CourseGrade, column: Column) -> Line:
    now = points_for(grade.score(column.slug))
    if grade.student.dropped:
        return Line(column.title, State.LEFT, now)
    why = "Sync the class list, or have them open Moothall from the learning system."
    return Line(column.title, State.UNMATCHED, now, why)


def data_of(person: Person) -> dict[str, Any]:
    """For a student's export."""
    released = ReleasedGrade.objects.filter(student__person=person).order_by("slug")
    sent = SentScore.objects.filter(member__student__person=person).order_by("pk")
    return {
        "released": [{"column": row.slug, **_figures(row)} for row in released],
        "sent": [
            {"course": str(row.line_item.context), "column": row.line_item.slug, **_figures(row)}
            | {"tried_at": row.timestamp, "acknowledged_at": row.acknowledged_at}
            | {"problem": row.problem}
            for row in sent.select_related("line_item__context")
        ],
    }


def _figures(row: ReleasedGrade | SentScore) -> dict[str, float | None]:
    given, out_of = (None if each is None else float(each) for each in points_in(row))
    return {"points": given, "out_of": out_of}
