"""Each student's course grade and its parts, worked out afresh in a fixed number of queries."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property

from games import registry
from games.courses.standings import LadderStanding, standings
from games.engine.grading import EXCUSED, Grade
from games.engine.weighting import Score, Total, total_of
from games.models import Course, PartOverride, Student
from games.play.course_parts import GradePart, Item

LADDER = "ladder"
TOTAL = "total"


@dataclass(frozen=True)
class Column:
    """A part of a course's grade, or its total, as a gradebook has it."""

    slug: str
    title: str
    weight: Decimal


@dataclass(frozen=True)
class Working:
    """How a student's score in a part, other than the ladder, comes about."""

    part: GradePart
    items: Sequence[Item]
    earned: Decimal
    possible: Decimal
    own: Score
    """What the items give, before any override."""
    overridden: bool


@dataclass(frozen=True)
class PartGrade:
    column: Column
    score: Score
    ladder: Grade | None = None
    working: Working | None = None
    """A part has this or `ladder`."""


@dataclass(frozen=True)
class CourseGrade:
    student: Student
    parts: tuple[PartGrade, ...]
    """Those that have weight."""
    total: Total

    def score(self, slug: str) -> Score:
        """In one of `Weights.columns`, or `TOTAL`."""
        if slug == TOTAL:
            return self.total
        return {part.column.slug: part.score for part in self.parts}[slug]


def offered_parts() -> list[GradePart]:
    return sorted(registry.grade_parts.values(), key=lambda part: part.title)


@dataclass(frozen=True)
class Weights:
    ladder: Decimal
    others: Mapping[str, Decimal]
    """By slug."""

    @classmethod
    def of(cls, course: Course) -> "Weights":
        return cls(course.weight, dict(course.part_weights.values_list("part", "points")))

    @property
    def parts(self) -> list[Column]:
        """Those that have weight, with the ladder first."""
        every = [Column(LADDER, "Ladder", self.ladder)] + [
            Column(part.slug, part.title, self.others.get(part.slug, Decimal(0)))
            for part in offered_parts()
        ]
        return [column for column in every if column.weight]

    @property
    def all_ladder(self) -> bool:
        return all(column.slug == LADDER for column in self.parts)

    @property
    def total(self) -> Decimal:
        return sum((column.weight for column in self.parts), Decimal(0))

    @property
    def columns(self) -> list[Column]:
        """What is exported: the parts, and their total unless the ladder is all of it."""
        if self.all_ladder:
            return [Column(LADDER, "Ladder", self.ladder)]
        return [*self.parts, Column(TOTAL, "Course grade", self.total)]


def course_grades(
    course: Course,
    students: Sequence[Student] | None = None,
    *,
    weights: Weights | None = None,
    ladder: Mapping[int, LadderStanding] | None = None,
) -> dict[int, CourseGrade]:
    """By primary key, for these students or else for all, dropped ones included. A part of no
    weight is not worked out. A caller that has the course's `standings` passes them as `ladder`."""
    weights = weights or Weights.of(course)
    if students is None:
        students = (
            [each.student for each in ladder.values()] if ladder else [*course.students.all()]
        )
    by_part = []
    for column in weights.parts:
        if column.slug == LADDER:
            ladder = standings(course) if ladder is None else ladder
            # A student may have been erased since the list was read.
            students = [student for student in students if student.pk in ladder]
            by_part.append({pk: _on_ladder(column, each.grade) for pk, each in ladder.items()})
        else:
            by_part.append(_in_part(course, column, students))
    grades = {}
    for student in students:
        parts = tuple(each[student.pk] for each in by_part)
        grades[student.pk] = CourseGrade(student, parts, total_of(part.score for part in parts))
    return grades


def _on_ladder(column: Column, grade: Grade) -> PartGrade:
    percent = grade.percent
    exact = None if percent is None else Fraction(percent)
    return PartGrade(column, Score(column.weight, exact, grade.letter == EXCUSED), ladder=grade)


def _in_part(course: Course, column: Column, students: Sequence[Student]) -> dict[int, PartGrade]:
    part = registry.grade_parts[column.slug]
    items = part.items(course, students)
    stored = PartOverride.objects.filter(student__course=course, part=column.slug)
    overrides = dict(stored.values_list("student_id", "percent"))
    grades = {}
    for student in students:
        theirs = items.get(student.pk, ())
        earned = sum((item.earned for item in theirs), Decimal(0))
        possible = sum((item.possible for item in theirs), Decimal(0))
        exact = 100 * Fraction(earned) / Fraction(possible) if possible else None
        score = own = Score(column.weight, exact)
        if overridden := student.pk in overrides:
            given = overrides[student.pk]
            score = Score(column.weight, None if given is None else Fraction(given), given is None)
        working = Working(part, theirs, earned, possible, own, overridden)
        grades[student.pk] = PartGrade(column, score, working=working)
    return grades


class Gradebook:
    """A course's grades, for a page whose several parts would each work them out."""

    def __init__(self, course: Course) -> None:
        self.course, self.weights = course, Weights.of(course)
        self._everyones: dict[int, CourseGrade] | None = None

    @cached_property
    def ladder(self) -> Mapping[int, LadderStanding]:
        return standings(self.course)

    def everyones(self) -> dict[int, CourseGrade]:
        if self._everyones is None:
            ladder = self.ladder if self.weights.ladder else None
            self._everyones = course_grades(self.course, weights=self.weights, ladder=ladder)
        return self._everyones

    def of(self, students: Sequence[Student]) -> dict[int, CourseGrade]:
        if self._everyones is None:
            return course_grades(self.course, students, weights=self.weights, ladder=self.ladder)
        return {each.pk: grade for each in students if (grade := self._everyones.get(each.pk))}
