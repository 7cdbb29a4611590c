"""Marks, worked out afresh from attempts in a fixed number of queries.

Points are counted in hundredths. A part's worth is in millionths of its share: the product of three
percentages, for the answer, for hints and for lateness.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any, NamedTuple

from django.db.models import BooleanField, Case, F, IntegerField, Q, QuerySet, When
from django.utils import timezone

from games.assignments.deadlines import Timing
from games.assignments.models import Assignment, Attempt, Problem
from games.assignments.terms import Stage, Terms, TermsBook, set_for
from games.db import compiled_queries
from games.models import Student
from games.play.problem_kinds import Verdict
from games.play.tracked_kinds import TrackedKind

WHOLE = 100**3


class Best(NamedTuple):
    """The attempt that counts for one part."""

    worth: int = 0
    late: bool = False
    hinted: bool = False
    hoped: int = 0
    """The most that an attempt which is not yet marked could be worth."""


class Cell(NamedTuple):
    """One student's mark for one problem."""

    earned: int
    possible: int
    tried: bool = False
    solved: int = 0
    """How many of its parts have earned something."""
    late: bool = False
    hinted: bool = False
    waiting: bool = False
    """An attempt that could earn more is yet to be marked, so the problem is left out for now."""
    excused: bool = False
    """They wrote what it asks."""

    @property
    def points(self) -> Decimal:
        return in_points(self.earned)


def in_points(hundredths: int) -> Decimal:
    return Decimal(hundredths).scaleb(-2)


@lru_cache(maxsize=4096)
def _cell(possible: int, parts: tuple[Best | None, ...]) -> Cell:
    tried = [part for part in parts if part]
    shares = WHOLE * len(parts)
    earned = (2 * possible * sum(part.worth for part in tried) + shares) // (2 * shares)
    earning = [part for part in tried if part.worth]
    late, hinted = any(part.late for part in earning), any(part.hinted for part in earning)
    waiting = any(part.hoped > part.worth for part in tried)
    return Cell(earned, possible, bool(tried), len(earning), late, hinted, waiting)


def timing_now(terms: Terms, stored: int, moment: datetime) -> Timing:
    """An extension reaches back, but not to a game that outlasted a timed paper."""
    if stored == Timing.CLOSED and terms.assignment.minutes:
        return Timing.CLOSED
    return min(Timing(stored), terms.window.timing(moment))


def percent_for(timing: Timing, assignment: Assignment) -> int:
    return (100, assignment.late_percent, 0)[timing]


@dataclass(frozen=True)
class Result:
    """One student's marks for one assignment."""

    terms: Terms
    problems: Sequence[Problem]
    cells: Sequence[Cell]
    now: datetime

    @cached_property
    def earned(self) -> Decimal:
        return in_points(sum(cell.earned for cell in self.cells if not cell.waiting))

    @cached_property
    def possible(self) -> Decimal:
        return in_points(sum(cell.possible for cell in self.cells if not cell.waiting))

    @property
    def waiting(self) -> int:
        return sum(cell.waiting for cell in self.cells)

    @property
    def tried(self) -> bool:
        return any(cell.tried for cell in self.cells)

    @property
    def stage(self) -> Stage:
        return self.terms.stage(self.now)

    @property
    def left(self) -> list[Problem]:
        """Those that are neither done nor waiting for a mark."""
        return [each for each, cell in self.rows if cell.solved < each.parts and not cell.waiting]

    @property
    def progress(self) -> int:
        return len(self.problems) - len(self.left)

    @property
    def headway(self) -> float:
        """`progress`, and a share for each problem of which some parts are done."""
        left = self.left
        return sum(cell.solved / each.parts if each in left else 1 for each, cell in self.rows)

    @property
    def rows(self) -> list[tuple[Problem, Cell]]:
        return list(zip(self.problems, self.cells, strict=True))

    @property
    def why_uncounted(self) -> str:
        """Why it is no part of the course grade now, if so."""
        window, joined = self.terms.window, self.terms.student.created_at
        if self.terms.assignment.makes_up_id:
            return "make-up work"
        if self.terms.excused:
            return "excused"
        if (window.due and self.now <= window.due) or not window.has_opened(self.now):
            return "not yet due"
        if window.due and joined > window.due:
            # What they did elsewhere does not show that they took this on.
            tried = (each.plugin for each, cell in self.rows if cell.tried)
            if all(isinstance(kind, TrackedKind) for kind in tried):
                return "due before joining"
        return ""


def _problems(**which: object) -> QuerySet[Problem]:
    return Problem.objects.filter(**which).defer("content", "model")


def _attempts(**which: object) -> QuerySet[Attempt, Any]:
    waits = Q(verdict=Verdict.UNDECIDED) | Q(verdict=Verdict.PENDING, room=None)
    percent = Case(
        When(given__isnull=False, then=F("given")),
        When(verdict=Verdict.RIGHT, then=100),
        When(credit__isnull=False, then=F("credit")),
        default=0,
        output_field=IntegerField(),
    )
    waiting = Case(When(waits, given=None, then=True), default=False, output_field=BooleanField())
    # Reading a time is slow, and only a late attempt's is needed.
    late_at = Case(When(timing__gt=Timing.ON_TIME, then=F("created_at")))
    desk = ("work__student", "work__problem", "work__part")
    attempts = Attempt.objects.filter(**which).order_by()
    return attempts.values_list(*desk, percent, waiting, "hints", "hint_cost", "timing", late_at)


_outline = compiled_queries.by_id(lambda assignment_id: _problems(assignment=assignment_id))


@compiled_queries.by_id
def _own(student_id: int, assignment_id: int) -> QuerySet[Attempt, Any]:
    return _attempts(work__student=student_id, work__problem__assignment=assignment_id)


class Markbook:
    """The results of some students, who are all of one course, in some of its assignments."""

    def __init__(self, assignments: Iterable[Assignment], students: Sequence[Student]) -> None:
        self.assignments = list(assignments)
        self.now = timezone.now()
        only = students[0] if len(students) == 1 else None
        self._terms = TermsBook(self.assignments, only)
        self.problems: dict[int, list[Problem]] = {task.pk: [] for task in self.assignments}
        tasks = {task.pk: task for task in self.assignments}
        # A student at a desk, as a whole class may be at once.
        desk = (only.pk, *tasks) if only and len(tasks) == 1 else None
        for problem in _outline(desk[1]) if desk else _problems(assignment__in=tasks):
            problem.assignment = tasks[problem.assignment_id]
            self.problems[problem.assignment_id].append(problem)
        self._shapes = {
            pk: [
                (each.pk, int(each.points * 100), range(1, each.parts + 1), each.author_id)
                for each in problems
            ]
            for pk, problems in self.problems.items()
        }
        whose = {"work__student": only} if only else {}
        rows: Iterable[Any]
        rows = _own(*desk) if desk else _attempts(work__problem__assignment__in=tasks, **whose)
        rows = chain(rows, self._done_elsewhere(students))
        self._best = self._read({student.pk: student for student in students}, rows)

    def _done_elsewhere(self, students: Sequence[Student]) -> Iterator[tuple[Any, ...]]:
        """Rows like those of attempts, which yield to an instructor's mark. What was done after
        the close was not done for this."""
        tracked: defaultdict[TrackedKind, dict[int, Assignment]] = defaultdict(dict)
        for problem in chain(*self.problems.values()):
            if isinstance(kind := problem.plugin, TrackedKind):
                tracked[kind][problem.pk] = problem.assignment
        for kind, tasks in tracked.items():
            people = {student.person_id: student for student in students}
            contents = dict(Problem.objects.filter(pk__in=tasks).values_list("pk", "content"))
            by_hand = Attempt.objects.filter(work__problem__in=tasks, given__isnull=False)
            marked = set(
                by_hand.values_list("work__student__person", "work__problem", "work__part")
            )
            for person, pk, part, moment, hints in kind.finished(contents, people):
                timing = self._terms.of(tasks[pk], people[person]).window.timing(moment)
                if timing is not Timing.CLOSED and (person, pk, part) not in marked:
                    yield people[person].pk, pk, part, 100, False, hints, 0, timing, moment

    def _read(
        self, students: dict[int, Student], rows: Iterable[Any]
    ) -> dict[int, dict[tuple[int, int], Best]]:
        tasks = {each.pk: each.assignment for row in self.problems.values() for each in row}
        best: defaultdict[int, dict[tuple[int, int], Best]] = defaultdict(dict)
        for student, problem, part, marked, waits, hints, cost, stored, moment in rows:
            in_time, late = 100, False
            if stored and student in students and (task := tasks.get(problem)):
                timing = timing_now(self._terms.of(task, students[student]), stored, moment)
                in_time, late = percent_for(timing, task), timing > Timing.ON_TIME
            theirs, new = best[student], _attempt(marked, waits, hints > 0, cost, in_time, late)
            old = theirs.get((problem, part))
            theirs[problem, part] = _better(old, new) if old else new
        return best

    def result(self, assignment: Assignment, student: Student) -> Result:
        best = self._best.get(student.pk, {}).get
        cells = [
            _cell(possible, tuple([best((pk, part)) for part in parts]))
            if author != student.person_id
            else Cell(0, 0, solved=len(parts), excused=True)
            for pk, possible, parts, author in self._shapes[assignment.pk]
        ]
        terms = self._terms.of(assignment, student)
        return Result(terms, self.problems[assignment.pk], cells, self.now)

    def results(self, student: Student) -> list[Result]:
        return [self.result(assignment, student) for assignment in self.assignments]

    def next_part(self, problem: Problem, student: Student) -> int:
        """The first that has earned nothing, or else the first."""
        best = self._best.get(student.pk, {})
        parts = range(1, problem.parts + 1)
        return next((n for n in parts if not best.get((problem.pk, n), Best()).worth), 1)


@lru_cache(maxsize=4096)
def _attempt(percent: int, waits: bool, hinted: bool, cost: int, in_time: int, late: bool) -> Best:
    kept = (100 - cost) * in_time
    return Best(percent * kept, late, hinted, hoped=100 * kept * waits)


@lru_cache(maxsize=4096)
def _better(old: Best, new: Best) -> Best:
    # Of two that are worth the same, the one with less to explain.
    best = max(old, new, key=lambda each: (each.worth, not each.late, not each.hinted))
    return best._replace(hoped=max(old.hoped, new.hoped))


def results_of(student: Student) -> list[Result]:
    """In all that has been set for them."""
    return Markbook(set_for(student), [student]).results(student)


def to_do(results: Iterable[Result]) -> list[Result]:
    """The most urgent first."""
    live = (each for each in results if each.stage in (Stage.OPEN, Stage.UNOPENED))
    due = [each for each in live if each.left and not each.terms.excused]
    return sorted(due, key=lambda each: (not each.terms.window.due, each.terms.window.due))


def waiting_for_marks(
    assignments: Iterable[Assignment], students: QuerySet[Student]
) -> Counter[int]:
    """By assignment, the students whose grade waits for the instructor."""
    undecided = Attempt.objects.filter(
        verdict=Verdict.UNDECIDED, given=None, work__student__in=students
    )
    asked = set(undecided.values_list("work__problem__assignment", "work__student"))
    if not asked:
        return Counter()
    # One of them may since have handed in a better answer.
    task_ids, student_ids = map(set, zip(*asked, strict=True))
    tasks = {each.pk: each for each in assignments if each.pk in task_ids}
    listed = students.in_bulk(student_ids)
    book = Markbook(tasks.values(), list(listed.values()))
    return Counter(
        task
        for task, student in asked
        if task in tasks and student in listed and book.result(tasks[task], listed[student]).waiting
    )
