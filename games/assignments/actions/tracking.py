"""Storing work that was done elsewhere on the site as attempts.

Marks count such work whether or not it is stored. It is stored when an instructor comes to mark it,
and before a change that bears on it, so that it keeps its timing and shows among the effects.
"""

from django.db import transaction

from games.assignments.actions import marking
from games.assignments.deadlines import Timing
from games.assignments.models import Assignment, Attempt, Problem, Work
from games.assignments.terms import TermsBook
from games.models import Student
from games.play.problem_kinds import Verdict
from games.play.tracked_kinds import TrackedKind


def collect(assignment: Assignment, only: Student | None = None) -> None:
    """The dates of one that is not published bind nobody."""
    for seen in assignment.problems.all() if assignment.published else ():
        if isinstance(kind := seen.plugin, TrackedKind):
            with transaction.atomic():
                _collect(kind, marking.lock(seen), only)


def _collect(kind: TrackedKind, problem: Problem, only: Student | None) -> None:
    assignment = problem.assignment
    parts = list(kind.parts(problem.content, assignment.course.textbook).items())
    students = {s.person_id: s for s in ([only] if only else assignment.course.students.all())}
    terms = TermsBook([assignment], only)
    theirs = Attempt.objects.filter(work__problem=problem, work__student__in=students.values())
    stored = {
        (each.work.student_id, each.work.part): each for each in theirs.select_related("work")
    }
    new = []
    for person, _, part, moment, hints in kind.finished({problem.pk: problem.content}, students):
        student, (key, words) = students[person], parts[part - 1]
        timing = terms.of(assignment, student).window.timing(moment)
        facts = {"created_at": moment, "timing": timing.value, "hints": hints}
        if old := stored.get((student.pk, part)):
            # They had done it earlier as a guest, who has since signed in.
            if moment < old.created_at:
                theirs.filter(pk=old.pk).update(**facts | {"timing": min(old.timing, timing.value)})
        elif timing is not Timing.CLOSED:
            work = Work(problem=problem, student=student, part=part)
            said = {"verdict": Verdict.RIGHT.value, "reason": words, "detail": key}
            new.append(Attempt(work=work, revision=problem.revision, **said, **facts))
    Work.objects.bulk_create(each.work for each in new)
    Attempt.objects.bulk_create(new)


def renumber(kind: TrackedKind, problem: Problem) -> None:
    """After an edit, under its lock. An attempt goes with its part, or goes if that has gone."""
    numbers = {key: number for number, key in enumerate(kind.parts(problem.content), 1)}
    attempts = Attempt.objects.filter(work__problem=problem).select_related("work")
    kept = [each for each in attempts if each.detail in numbers]
    problem.works.all().delete()
    for each in kept:
        each.work = Work(
            problem=problem, student_id=each.work.student_id, part=numbers[str(each.detail)]
        )
    Work.objects.bulk_create(each.work for each in kept)
    Attempt.objects.bulk_create(kept)
