"""The log of what instructors do, and of what it does to grades."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import IntegrityError, transaction

from games.courses.standings import standings
from games.engine.grading import Grade
from games.engine.refusals import Malformed, Refusal
from games.models import Course, GradeChange, Hour, Intervention, Person, Student, Table

REASON_LENGTH = 1000


class AlreadyDone(Refusal):
    """The same form was sent twice. A view treats this as success."""


@contextmanager
def intervening(
    course: Course,
    instructor: Person | None,
    kind: str,
    summary: str,
    reason: str,
    token: str,
    *,
    hour: Hour | None = None,
    table: Table | None = None,
    student: Student | None = None,
    regrades: bool = False,
) -> Iterator[Intervention]:
    """Log the block's work, once for each token. If the block raises, nothing is kept.

    With `regrades`, each student whose mean or letter the block changes gets a GradeChange. With
    no instructor, the ladder is acting by itself.
    """
    intervention = Intervention(
        course=course,
        instructor=instructor,
        automatic=instructor is None,
        kind=kind,
        summary=summary,
        reason=_checked(reason),
        token=token,
        hour=hour,
        table=table,
        student=student,
    )
    with transaction.atomic():
        _log_once(intervention)
        before = _grades(course) if regrades else {}
        yield intervention
        if regrades:
            GradeChange.objects.bulk_create(_changes(intervention, before, _grades(course)))


def _checked(reason: str) -> str:
    reason = reason.strip()
    if not reason:
        raise Malformed("Give a reason. It goes in the course's log.")
    if len(reason) > REASON_LENGTH:
        raise Malformed(f"Keep the reason to {REASON_LENGTH:,} characters.")
    if "\0" in reason:
        raise Malformed("The reason has a character that cannot be stored. Type it again.")
    return reason


def _log_once(intervention: Intervention) -> None:
    try:
        with transaction.atomic():
            intervention.save()
    except IntegrityError:
        if Intervention.objects.filter(token=intervention.token).exists():
            raise AlreadyDone("That has been done already.") from None
        raise


def _grades(course: Course) -> dict[int, Grade]:
    # Read the course afresh, since the block may have changed its cut-offs.
    stored = Course.objects.get(pk=course.pk)
    return {pk: standing.grade for pk, standing in standings(stored).items()}


def _changes(
    intervention: Intervention, before: dict[int, Grade], after: dict[int, Grade]
) -> Iterator[GradeChange]:
    for pk, new in after.items():
        old = before.get(pk, new)
        if (old.mean, old.letter) != (new.mean, new.letter):
            yield GradeChange(
                intervention=intervention,
                student_id=pk,
                mean_before=None if old.mean is None else float(old.mean),
                mean_after=None if new.mean is None else float(new.mean),
                letter_before=old.letter,
                letter_after=new.letter,
            )
