"""Setting work, and changing it. What can change a mark goes in the course's log."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from django.db.models import F, Max

from games.actions.courses import editing
from games.actions.grades import intervening
from games.assignments.actions import marking, tracking
from games.assignments.files import MOST_PROBLEMS, SETTINGS
from games.assignments.models import Assignment, Attempt, Problem
from games.engine.refusals import Illegal, Stale
from games.engine.wording import in_series
from games.lib.form_tokens import new_token
from games.models import Course, Intervention, Person, Student
from games.play.course_parts import NewTerm
from games.play.problem_kinds import Checked, Verdict
from games.play.tracked_kinds import TrackedKind

MOST_ASSIGNMENTS = 200
KEPT_MARK = "This was right before the problem was changed, so it keeps its mark."


def logged(
    assignment: Assignment,
    instructor: Person,
    summary: str,
    reason: str = "",
    student: Student | None = None,
) -> AbstractContextManager[object]:
    summary = f"“{assignment.title}”: {summary}"
    reason = reason or Intervention.NO_REASON
    return intervening(
        assignment.course, instructor, "assignment", summary, reason, new_token(), student=student
    )


def _logged_if_published(
    assignment: Assignment, instructor: Person, summary: str
) -> AbstractContextManager[object]:
    return logged(assignment, instructor, summary) if assignment.published else nullcontext()


def _require_doable(minutes: int | None, problems: Iterable[Problem]) -> None:
    for kind in (each.plugin for each in problems) if minutes else ():
        if isinstance(kind, TrackedKind):
            raise Illegal(
                f"A timed paper cannot have a “{kind.heading}” problem, since its work is closed "
                "to whoever is sitting one. Set it in an assignment with no minutes."
            )


def create(course: Course, assignment: Assignment, problems: Sequence[Problem] = ()) -> Assignment:
    _require_doable(assignment.minutes, problems)
    with editing(course):
        if course.assignments.count() >= MOST_ASSIGNMENTS:
            raise Illegal(f"A course has at most {MOST_ASSIGNMENTS} assignments. Delete one first.")
        assignment.course = course
        assignment.save()
        for position, problem in enumerate(problems, 1):
            problem.assignment, problem.position = assignment, position
        Problem.objects.bulk_create(problems)
    return assignment


def change(assignment: Assignment, instructor: Person, values: Mapping[str, Any]) -> None:
    changed = {name: value for name, value in values.items() if value != getattr(assignment, name)}
    labels = [label.lower() for label, name in SETTINGS.items() if name in changed]
    if not changed:
        return
    summary = f"Changed its settings for {in_series(labels)}."
    with editing(assignment.course), _logged_if_published(assignment, instructor, summary):
        _require_doable(changed.get("minutes"), assignment.problems.all())
        if changed.keys() & {"due_at", "late_until"}:
            tracking.collect(assignment)
        Assignment.objects.filter(pk=assignment.pk).update(**changed)


def publish(assignment: Assignment, instructor: Person, published: bool) -> None:
    summary = "Published it." if published else "Withdrew it from the students."
    with editing(assignment.course):
        if published and not assignment.problems.exists():
            raise Illegal("Add a problem first.")
        row = Assignment.objects.filter(pk=assignment.pk).exclude(published=published)
        if row.exists():
            with logged(assignment, instructor, summary):
                if not published:
                    tracking.collect(assignment)
                row.update(published=published)


def delete(assignment: Assignment, instructor: Person) -> None:
    with editing(assignment.course):
        tracking.collect(assignment)
        worked = Attempt.objects.filter(work__problem__assignment=assignment).exists()
        summary = "Deleted it, with all the work on it."
        with logged(assignment, instructor, summary) if worked else nullcontext():
            assignment.delete()


def add_problem(assignment: Assignment, instructor: Person, problem: Problem) -> None:
    with (
        editing(assignment.course),
        _logged_if_published(assignment, instructor, "Added a problem."),
    ):
        if assignment.problems.count() >= MOST_PROBLEMS:
            raise Illegal(f"An assignment has at most {MOST_PROBLEMS} problems.")
        _require_doable(assignment.minutes, [problem])
        last = assignment.problems.aggregate(last=Max("position"))["last"] or 0
        problem.assignment, problem.position = assignment, last + 1
        problem.save()


def edit_problem(seen: Problem, instructor: Person, new: Problem, keep_marks: bool = False) -> None:
    """Its attempts are marked again, if what it asks has changed."""
    assignment, summary = seen.assignment, f"Changed problem {seen.position}."
    with editing(assignment.course), _logged_if_published(assignment, instructor, summary):
        problem = marking.lock(seen)
        if problem.revision != seen.revision:
            raise Stale("Someone has just changed this problem. Look at it again before you save.")
        if new.content != problem.content:
            problem.revision += 1
            problem.works.filter(attempts=None).update(drawn=None)
            again = marking.affected_by_edits(problem)
            if keep_marks:
                again.filter(verdict=Verdict.RIGHT, given=None).update(given=100, comment=KEPT_MARK)
            if again.update(unmarked=True):
                marking.mark_soon(problem)
        # What it asks may since have left the shelf, but its author still knows the answer.
        if new.subject == problem.subject and new.author_id is None:
            new.author_id = problem.author_id
        for name in ("text", "options", "points", *Checked.__dataclass_fields__):
            setattr(problem, name, getattr(new, name))
        problem.save()
        if problem.revision != seen.revision and isinstance(kind := problem.plugin, TrackedKind):
            tracking.renumber(kind, problem)


def move_up(problem: Problem) -> None:
    with editing(problem.assignment.course):
        place = marking.lock(problem).position
        if problem.assignment.problems.filter(position=place - 1).update(position=place):
            Problem.objects.filter(pk=problem.pk).update(position=place - 1)


def delete_problem(problem: Problem, instructor: Person) -> None:
    assignment, summary = problem.assignment, f"Deleted problem {problem.position}."
    with editing(assignment.course), _logged_if_published(assignment, instructor, summary):
        later = assignment.problems.filter(position__gt=marking.lock(problem).position)
        later.update(position=F("position") - 1)
        problem.delete()


def copy_to(term: NewTerm) -> None:
    """One with no opening time would open at once, so it waits to be published again."""
    for assignment in term.old.assignments.filter(makes_up=None):
        problems = list(assignment.problems.all())
        for row in (assignment, *problems):
            row.pk, row._state.adding = None, True
        for name in ("opens_at", "due_at", "late_until"):
            setattr(assignment, name, term.moved(getattr(assignment, name)))
        assignment.published &= assignment.opens_at is not None
        create(term.new, assignment, problems)
