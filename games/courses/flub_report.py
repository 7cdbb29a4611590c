"""What reviews found at a course's tables, by student."""

from collections import defaultdict
from dataclasses import dataclass, field

from django.db.models import QuerySet

from games.engine.computer import Mark
from games.models import Placing, Remark, Student, Table


@dataclass(frozen=True)
class Moment:
    table: Table
    event: int


@dataclass
class Flubs:
    student: Student
    moves: int = 0
    """Those that a review decided, either way."""
    made: list[Moment] = field(default_factory=list)
    missed: list[Moment] = field(default_factory=list)


@dataclass(frozen=True)
class FlubReport:
    students: list[Flubs]
    """Those with the most first."""
    unreviewed: int


def flub_report(tables: QuerySet[Table], only: Student | None = None) -> FlubReport:
    placings = Placing.objects.filter(table__in=tables, student__isnull=False)
    if only:
        placings = placings.filter(student=only)
    by_student: dict[int | None, Flubs] = {}
    seated: dict[int, dict[int, Placing]] = defaultdict(dict)
    for each in placings.select_related("student", "table__hour", "table__room"):
        assert each.student
        by_student.setdefault(each.student_id, Flubs(each.student))
        seated[each.table_id][each.seat] = each

    decided = Remark.objects.filter(
        review__room__table__in=tables, mark__in=[Mark.SAFE, Mark.FLUB]
    ).order_by("review__room", "event")
    columns = ("review__room__table", "event", "seat", "mark", "missed_by")
    for table_id, event, seat, mark, missed_by in decided.values_list(*columns):
        seats = seated[table_id]
        if mover := seats.get(seat):
            by_student[mover.student_id].moves += 1
            if mark == Mark.FLUB:
                by_student[mover.student_id].made.append(Moment(mover.table, event))
        for other in filter(None, map(seats.get, missed_by)):
            by_student[other.student_id].missed.append(Moment(other.table, event))

    found = [each for each in by_student.values() if each.moves or each.missed]
    found.sort(key=lambda each: (-len(each.made) - len(each.missed), each.student.name))
    return FlubReport(found, tables.filter(room__review=None).count())
