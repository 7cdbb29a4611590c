"""What reviews found at a course's tables, by student."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from games.engine.computer import Act, Mark
from games.models import Placing, Remark, Student, Table


class Flubs(NamedTuple):
    student: Student
    moves: int
    """Those that a review decided, either way."""
    made: int
    missed: int


class Moment(NamedTuple):
    missed: bool
    """The flub was another's, and this student let it pass."""
    table: Table
    event: int


@dataclass(frozen=True)
class FlubReport:
    students: list[Flubs]
    """Those with the most first."""
    unreviewed: int


def _remarks(tables: QuerySet[Table]) -> QuerySet[Remark]:
    """Those on moves. A wrong challenge or proof is no flub."""
    return Remark.objects.filter(review__room__table__in=tables, act=Act.MOVE).order_by()


def flub_report(tables: QuerySet[Table], students: QuerySet[Student]) -> FlubReport:
    """A term has 100,000 remarks, so the database counts them."""
    placings = Placing.objects.filter(table__in=tables, student__in=students).order_by()
    seated = {
        (room, seat): pk
        for room, seat, pk in placings.values_list("table__room", "seat", "student__pk")
    }
    moves: Counter[int | None] = Counter()
    made, missed = moves.copy(), moves.copy()
    decided = _remarks(tables).filter(mark__in=[Mark.SAFE, Mark.FLUB])
    for room, seat, count, flubs in decided.values_list("review__room", "seat").annotate(
        Count("pk"), flubs=Count("pk", filter=Q(mark=Mark.FLUB))
    ):
        moves[seated.get((room, seat))] += count
        made[seated.get((room, seat))] += flubs
    for room, seats in decided.filter(mark=Mark.FLUB).values_list("review__room", "missed_by"):
        missed.update(seated.get((room, seat)) for seat in seats)
    found = [Flubs(each, moves[each.pk], made[each.pk], missed[each.pk]) for each in students]
    found = [each for each in found if each.moves or each.missed]
    found.sort(key=lambda each: (-each.made - each.missed, each.student.name))
    return FlubReport(found, tables.filter(room__review=None).count())


def moments(tables: QuerySet[Table], student: Student) -> list[Moment]:
    """A student's own flubs, and then the challenges that they missed."""
    placings = student.placings.filter(table__in=tables).select_related(
        "table__hour", "table__room"
    )
    seated = {each.table.room_id: each for each in placings}
    flubs = _remarks(tables).filter(mark=Mark.FLUB).order_by("review__room", "event")
    found = [
        Moment(seat != own.seat, own.table, event)
        for room, event, seat, missed_by in flubs.values_list(
            "review__room", "event", "seat", "missed_by"
        )
        if (own := seated.get(room)) and own.seat in (seat, *missed_by)
    ]
    return sorted(found, key=lambda each: each.missed)
