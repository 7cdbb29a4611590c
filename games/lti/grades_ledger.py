"""What a course's grades are, what was released, and what its platforms have acknowledged."""

from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from games.courses.course_grades import TOTAL, Column, Weights
from games.engine.weighting import Score
from games.lti.models import Context, LineItem, Member, Release, ReleasedGrade, SentScore
from games.lti.tool import GRADE_SCOPES
from games.models import Course


class Points(NamedTuple):
    """A cell of a gradebook."""

    given: Decimal | None = None
    out_of: Decimal | None = None


EMPTY = Points()


def points_in(row: ReleasedGrade | SentScore | None) -> Points:
    return EMPTY if row is None or row.points is None else Points(row.points, row.out_of)


def points_for(score: Score) -> Points:
    return EMPTY if score.points is None else Points(score.points, score.weight)


def takes_grades(context: Context) -> bool:
    return bool(context.line_items_url) and set(GRADE_SCOPES) <= set(context.scopes)


def offered_columns(weights: Weights, release: Release) -> list[Column]:
    """A total that was chosen goes on, even once the ladder is all of it."""
    columns = weights.columns
    if weights.all_ladder and TOTAL in release.labels:
        columns.append(Column(TOTAL, "Course grade", weights.total))
    return [column for column in columns if column.weight]


def chosen_columns(weights: Weights, release: Release) -> list[Column]:
    """Each has the title that the instructor gave it."""
    return [
        Column(column.slug, release.labels[column.slug], column.weight)
        for column in offered_columns(weights, release)
        if column.slug in release.labels
    ]


@dataclass(frozen=True)
class Cell:
    item: LineItem
    member: Member
    released: Points
    sent: SentScore | None

    @property
    def owed(self) -> bool:
        """Whether a score must go. A platform refuses one for a person who has left."""
        student = self.member.student
        if self.member.role != Member.Role.LEARNER or (student and student.dropped):
            return False
        if self.sent is None:
            return self.released != EMPTY or (self.item.inherited and student is not None)
        return self.sent.acknowledged_at is None or points_in(self.sent) != self.released


class Ledger:
    """All that is stored about a course's sending, in a fixed number of queries."""

    def __init__(self, course: Course) -> None:
        contexts = (
            Context.objects.filter(course=course)
            .select_related("deployment__platform")
            .order_by("pk")
        )
        self.contexts = {context.pk: context for context in contexts}
        self.items = list(LineItem.objects.filter(context__in=self.contexts).order_by("pk"))
        for item in self.items:
            item.context = self.contexts[item.context_id]
        self.members: defaultdict[int, list[Member]] = defaultdict(list)
        members = Member.objects.filter(context__in=self.contexts).select_related("student")
        for member in members.order_by("pk"):
            self.members[member.context_id].append(member)
        released = ReleasedGrade.objects.filter(student__course=course)
        self.released = {(row.student_id, row.slug): row for row in released}
        sent = SentScore.objects.filter(line_item__context__in=self.contexts)
        self._sent = {(row.line_item_id, row.member_id): row for row in sent}

    def cells(self, item: LineItem) -> list[Cell]:
        return [
            Cell(
                item,
                member,
                points_in(self.released.get((member.student_id or 0, item.slug))),
                self._sent.get((item.pk, member.pk)),
            )
            for member in self.members[item.context_id]
        ]
