"""Assignments and the work done on them. Marks are never stored: they follow from the attempts."""

from decimal import Decimal
from functools import cached_property
from typing import Any

from django.db import models
from django.http import QueryDict
from django.urls import reverse
from django.utils import timezone

from games import registry
from games.assignments.deadlines import Timing
from games.db import compiled_queries
from games.models import Course, Hour, Person, Room, Section, Student
from games.play.marked_kinds import AuthoredKind, GroupedKind
from games.play.problem_kinds import AnsweredKind, ProblemKind, Verdict


class Assignment(models.Model):
    class Hints(models.TextChoices):
        ALLOWED = "allowed", "Allowed"
        COSTLY = "at a cost", "At a cost"
        CLOSED = "closed", "Closed"

    class Answers(models.TextChoices):
        AFTER_ALL = "after all deadlines", "After the last student’s deadline"
        AFTER_OWN = "after own deadline", "After each student’s own deadline"
        NEVER = "never", "Never"

    course = models.ForeignKey(Course, models.CASCADE, related_name="assignments")
    title = models.CharField(max_length=100)
    instructions = models.TextField(blank=True)
    textbook = models.CharField(max_length=20)
    published = models.BooleanField(default=False)

    opens_at = models.DateTimeField(null=True, blank=True)
    due_at = models.DateTimeField(null=True, blank=True)
    late_until = models.DateTimeField(null=True, blank=True)
    late_percent = models.PositiveSmallIntegerField(default=50)
    # For each problem, puzzle or game. None for no limit.
    attempts = models.PositiveSmallIntegerField(null=True, blank=True)
    hints = models.CharField(max_length=20, choices=Hints, default=Hints.ALLOWED)
    hint_percent = models.PositiveSmallIntegerField(default=10)
    answers = models.CharField(max_length=20, choices=Answers, default=Answers.AFTER_ALL)
    checks_steps = models.BooleanField(default=True)
    # Set for a timed paper.
    minutes = models.PositiveSmallIntegerField(null=True, blank=True)

    # Make-up work is only for its `students`. It stands for the hour's minimum, for no points.
    makes_up = models.ForeignKey(Hour, models.CASCADE, null=True, related_name="make_ups")
    students = models.ManyToManyField(Student, related_name="make_ups")

    class Meta:
        ordering = [models.F("due_at").asc(nulls_last=True), "pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("assignments:assignment", args=[self.course_id, self.pk])

    @property
    def student_url(self) -> str:
        return reverse("assignments:my_assignment", args=[self.course_id, self.pk])

    @property
    def gives_hints(self) -> bool:
        return self.hints != self.Hints.CLOSED and not self.minutes

    @property
    def hint_cost(self) -> int:
        return self.hint_percent if self.hints == self.Hints.COSTLY else 0


class Problem(models.Model):
    """Its row is the lock for all work on it."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="problems")
    position = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=30)
    points = models.DecimalField(max_digits=5, decimal_places=2, default=Decimal(1))
    # As `Written`.
    text = models.TextField()
    options = models.JSONField(default=dict)
    # As `Checked`.
    content = models.JSONField()
    statement = models.TextField()
    parts = models.PositiveSmallIntegerField(default=1)
    model = models.TextField(blank=True)
    note = models.TextField(blank=True)
    subject = models.TextField(blank=True)
    author = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="+")
    # Grows whenever the content changes.
    revision = models.PositiveIntegerField(default=1)

    class Meta:
        ordering = ["position", "pk"]

    @property
    def plugin(self) -> ProblemKind:
        return registry.problem_kinds[self.kind]

    @property
    def title(self) -> str:
        """A puzzle's or a game's statement already says what to do."""
        kind = self.plugin
        bare = isinstance(kind, AnsweredKind) and not kind.is_drawn
        return f"{kind.heading}: {self.statement}" if bare else self.statement

    @property
    def answers_url(self) -> str:
        """The page on which the instructor marks the whole class, if its kind has one."""
        if not isinstance(self.plugin, GroupedKind | AuthoredKind):
            return ""
        arguments = [self.assignment.course_id, self.assignment_id, self.pk]
        return reverse("assignments:answers", args=arguments)

    def student_url(self, part: int = 1) -> str:
        arguments = [self.assignment.course_id, self.assignment_id, self.pk, part]
        return reverse("assignments:work", args=arguments)


class GroupMark(models.Model):
    """An instructor's word on all the answers that make one `Claim`, whenever they come."""

    problem = models.ForeignKey(Problem, models.CASCADE, related_name="group_marks")
    key = models.CharField(max_length=64)
    # In percent. None for a comment alone.
    given = models.PositiveSmallIntegerField(null=True)
    comment = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["problem", "key"], name="mark_group_once")]


class Extension(models.Model):
    """For one student or one section. Where both have one, the more generous of each term holds."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="extensions")
    student = models.ForeignKey(Student, models.CASCADE, null=True, related_name="extensions")
    section = models.ForeignKey(Section, models.SET_NULL, null=True, related_name="extensions")
    # Who was in the section when it was given. They keep it if they move.
    members = models.ManyToManyField(Student, related_name="shared_extensions")
    due_at = models.DateTimeField(null=True)
    more_minutes = models.PositiveSmallIntegerField(default=0)
    more_attempts = models.PositiveSmallIntegerField(default=0)
    excused = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assignment", "student"], name="extend_student_once"),
            models.UniqueConstraint(fields=["assignment", "section"], name="extend_section_once"),
        ]


class Paper(models.Model):
    """A student's sitting of a timed assignment."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="papers")
    student = models.ForeignKey(Student, models.CASCADE, related_name="papers")
    started_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    # All that they have been given so far. If they are later allowed more, they can go on.
    minutes = models.PositiveIntegerField()
    # Its drafts have been handed in.
    collected = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["assignment", "student"], name="sit_once")]


def as_form(fields: dict[str, list[str]]) -> QueryDict:
    form = QueryDict(mutable=True)
    for name, values in fields.items():
        form.setlist(name, values)
    return form


class Work(models.Model):
    """One student's desk for one part of a problem."""

    problem = models.ForeignKey(Problem, models.CASCADE, related_name="works")
    student = models.ForeignKey(Student, models.CASCADE, related_name="works")
    part = models.PositiveSmallIntegerField()
    # Their own content, for a kind that draws it.
    drawn = models.JSONField(null=True)
    # A form's fields, each with its list of values.
    draft = models.JSONField(default=dict)
    # The words, line and cost in percent of each that they have been given.
    hints = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["problem", "student", "part"], name="one_desk_a_part")
        ]

    @property
    def content(self) -> Any:
        return self.problem.content if self.drawn is None else self.drawn

    @cached_property
    def made(self) -> "list[Attempt]":
        """Its attempts, oldest first. A hand-in adds to these, so that they are read only once."""
        attempts = _attempts(self.pk) if self.pk else []
        for attempt in attempts:
            attempt.work = self
        return attempts

    @property
    def is_their_own(self) -> bool:
        return self.problem.author_id == self.student.person_id

    @property
    def hint_cost(self) -> int:
        return min(100, sum(int(hint["cost"]) for hint in self.hints))


class Attempt(models.Model):
    """An answer or a game, with its verdict."""

    work = models.ForeignKey(Work, models.CASCADE, related_name="attempts")
    created_at = models.DateTimeField(default=timezone.now)
    # As it stood then. An extension can better it, and nothing can make it worse.
    timing = models.PositiveSmallIntegerField(default=Timing.ON_TIME.value)
    # The problem's, when it was made. Only attempts at the present revision are used up.
    revision = models.PositiveIntegerField()
    # A draft that was handed in when a paper's time ran out.
    collected = models.BooleanField(default=False)
    fields = models.JSONField(default=dict)
    room = models.OneToOneField(Room, models.SET_NULL, null=True, related_name="attempt")

    # As `Marking`. While a game goes on, `detail` is the content under which it began.
    verdict = models.CharField(max_length=10, choices=[(v.value, v.value) for v in Verdict])
    reason = models.TextField(blank=True)
    answer = models.TextField(blank=True)
    mistakes = models.JSONField(default=list)
    detail = models.JSONField(null=True)
    credit = models.PositiveSmallIntegerField(null=True)
    # A job has yet to mark it, or to mark it again. Its old verdict stands meanwhile.
    unmarked = models.BooleanField(default=False)

    hints = models.PositiveSmallIntegerField(default=0)
    hint_cost = models.PositiveSmallIntegerField(default=0)
    hinted_lines = models.PositiveSmallIntegerField(default=0)
    lines = models.PositiveSmallIntegerField(default=0)

    # An instructor's mark in percent, which replaces the verdict.
    given = models.PositiveSmallIntegerField(null=True)
    comment = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]
        indexes = [
            models.Index(
                fields=["room"], condition=models.Q(verdict="pending"), name="attempt_pending"
            )
        ]

    @property
    def form(self) -> QueryDict:
        return as_form(self.fields)

    @property
    def percent(self) -> int:
        """Before any cost for hints or lateness."""
        if self.given is not None:
            return self.given
        return 100 if self.verdict == Verdict.RIGHT else self.credit or 0


_attempts = compiled_queries.by_id(lambda work_id: Attempt.objects.filter(work=work_id))


def graded(course: Course) -> models.QuerySet[Assignment]:
    """Those that are part of the course grade. Make-up work earns no points."""
    return course.assignments.filter(published=True, makes_up=None)
