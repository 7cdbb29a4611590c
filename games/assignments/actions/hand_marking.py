"""The marks and comments that an instructor gives: to one attempt, or to a group of answers."""

from collections.abc import Collection

from django.utils.text import Truncator

from games.actions.courses import editing
from games.assignments.actions import marking, setting, settling
from games.assignments.groups import Group, groups_of
from games.assignments.models import Attempt, GroupMark, Problem
from games.engine.refusals import Stale
from games.engine.wording import counted
from games.models import Person
from games.play.marked_kinds import AuthoredKind

REPLACED = "The student has just handed in another in place of this. Reload the page to see it."


def give_mark(attempt: Attempt, instructor: Person, given: int | None, comment: str) -> None:
    problem = attempt.work.problem
    done = "Withdrew the mark of" if given is None else f"Gave {given}% to"
    if given == attempt.given:
        done = "Commented on"
    summary = f"{done} an attempt at problem {problem.position}."
    with (
        editing(problem.assignment.course),
        setting.logged(problem.assignment, instructor, summary, comment, attempt.work.student),
    ):
        Attempt.objects.filter(pk=attempt.pk).update(given=given, comment=comment)


def review(
    seen: Attempt, instructor: Person, given: int | None, comment: str, accept: bool | None
) -> None:
    """Mark a student's own work. Unless `accept` is None, also accept it or take that back."""
    problem, student = seen.work.problem, seen.work.student
    kind, assignment = problem.plugin, problem.assignment
    assert isinstance(kind, AuthoredKind)
    with editing(assignment.course):
        marking.lock(problem)
        if (attempt := Attempt.objects.filter(pk=seen.pk).first()) is None:
            raise Stale(REPLACED)
        if (given, comment) != (attempt.given, attempt.comment):
            give_mark(attempt, instructor, given, comment)
        if accept is not None and accept != bool(kind.accepted([attempt.pk])):
            done = "Accepted for the class" if accept else "Took off the class’s shelf"
            summary = f"{done} an answer to problem {problem.position}."
            with setting.logged(assignment, instructor, summary, student=student):
                if accept:
                    kind.accept(assignment.course, attempt.pk, student.person, attempt.form)
                else:
                    kind.retract(attempt.pk)
    seen.given, seen.comment = given, comment


def _as_given(group: Group) -> tuple[int | None, str]:
    return (group.mark.given, group.mark.comment) if group.mark else (None, "")


def _marking_in_words(groups: list[Group], given: int | None, position: int) -> str:
    done = "Withdrew the mark of" if given is None else f"Gave {given}% to"
    if all(_as_given(group)[0] == given for group in groups):
        done = "Commented on"
    students = len({pk for group in groups for pk in (*group.members, *group.former)})
    which = counted(len(groups), "answer")
    if len(groups) == 1:
        which = f"the answer “{Truncator(groups[0].text).chars(80)}”"
    return f"{done} {which} to problem {position}, from {counted(students, 'student')} so far."


def mark_groups(
    seen: Problem,
    instructor: Person,
    keys: Collection[str],
    given: int | None,
    comment: str,
    only_unmarked: bool = False,
) -> list[Group]:
    """It holds for whoever hands in the same later, and yields to a mark given to one attempt."""
    assignment, asked = seen.assignment, set(keys)
    with editing(assignment.course) as course:
        problem = marking.lock(seen)
        groups = [g for g in groups_of(problem, course.students.in_bulk()) if g.key in asked]
        if not groups:
            raise Stale("Nobody has that answer any more. Reload the page.")
        due = [
            group
            for group in groups
            if _as_given(group) != (given, comment)
            and not (only_unmarked and group.percent is not None)
        ]
        if not due:
            return groups
        summary = _marking_in_words(due, given, problem.position)
        with setting.logged(assignment, instructor, summary, comment):
            for group in due:
                words = (only_unmarked and _as_given(group)[1]) or comment
                group.mark, _ = GroupMark.objects.update_or_create(
                    problem=problem, key=group.key, defaults={"given": given, "comment": words}
                )
            affected = {pk for group in due for pk in (*group.members, *group.former)}
            attempts = Attempt.objects.filter(work__problem=problem, work__student__in=affected)
            settling.settle(problem, attempts.defer("fields"))
    return groups
