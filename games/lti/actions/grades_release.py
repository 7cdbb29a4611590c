"""Releasing grades: settling what a course's platforms should hold."""

from collections.abc import Collection, Mapping
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.actions import courses
from games.actions.grades import intervening
from games.background import jobs
from games.courses.course_grades import CourseGrade, Weights, course_grades
from games.engine.refusals import Illegal
from games.lti.grades_ledger import chosen_columns
from games.lti.models import Context, LineItem, Release, ReleasedGrade, SentScore
from games.models import Course, GradeChange, Intervention, Person

JOB = "lti_grades"
EVERY = timedelta(minutes=5)
"""How often grades are worked out. Play, hand-ins and deadlines tell nobody of a change."""
REASON = "Chosen on the page that sends grades."
SUMMARIES = {
    Release.Mode.HELD: "Chose to send no grades to the learning system for now.",
    Release.Mode.ONCE: "Released grades to the learning system, once: {}.",
    Release.Mode.LIVE: "Chose to keep grades up to date in the learning system: {}.",
}


def choose(
    course: Course, instructor: Person, mode: Release.Mode, labels: Mapping[str, str], token: str
) -> None:
    """An archived course may choose too, since its last grades may not have gone yet."""
    names = ", ".join(f"“{label}”" for label in labels.values()) or "no columns"
    summary = SUMMARIES[mode].format(names)
    with transaction.atomic():
        course = courses.lock(course)
        if not Context.objects.filter(course=course).exists():
            raise Illegal("This course is no longer linked to a learning system.")
        with intervening(course, instructor, "release", summary, REASON, token):
            release, _ = Release.objects.select_for_update().get_or_create(course=course)
            release.mode, release.labels = mode, dict(labels)
            if mode == Release.Mode.HELD:
                release.version += 1
                release.save()
                return
            release.released_at, release.restored = timezone.now(), False
            seen, weights = _logged(course), Weights.of(course)
            _store(release, weights, course_grades(course, weights=weights), None, seen)
            try_now(course)


@transaction.atomic
def try_now(course: Course) -> None:
    """Look again at the grades and the columns, and wait no longer after a failure."""
    Release.objects.filter(course=course).update(reckoned_at=None)
    items = LineItem.objects.filter(context__course=course)
    items.update(retry_at=F("barred_until"), checked_at=None)
    SentScore.objects.filter(line_item__in=items).exclude(retry_at=None).update(retry_at=None)
    jobs.enqueue(JOB, course.pk)
    jobs.hasten(JOB, course.pk)


def send_all_again(course: Course, instructor: Person, token: str) -> None:
    summary = "Sent every released grade to the learning system again."
    with intervening(course, instructor, "release", summary, REASON, token):
        Release.objects.select_for_update().filter(course=course).first()
        items = LineItem.objects.filter(context__course=course)
        items.filter(deleted=True).update(deleted=False, url="")
        SentScore.objects.filter(line_item__in=items).update(acknowledged_at=None)
        try_now(course)


def reckon(release: Release) -> None:
    """Bring the released grades up to date, as far as the instructor's choice allows."""
    now, seen = timezone.now(), _logged(release.course)
    news = set(seen) - set(release.seen)
    recent = release.reckoned_at and timedelta(0) <= now - release.reckoned_at < EVERY
    whose = None if release.mode == Release.Mode.LIVE else _corrected(release.course, news)
    if not news and (recent or whose is not None):
        return
    # After the log, so that the grades are no older than the entries that are marked as seen.
    course = Course.objects.get(pk=release.course_id)
    weights = Weights.of(course)
    grades = {} if whose == set() else course_grades(course, weights=weights)
    with transaction.atomic():
        # The order in which an erasure and `choose` lock.
        courses.lock(course)
        if Release.objects.select_for_update().filter(pk=release.pk, version=release.version):
            _store(release, weights, grades, whose, seen)
        else:
            jobs.hasten(JOB, course.pk)


def _logged(course: Course) -> list[int]:
    return list(course.interventions.values_list("pk", flat=True))


def _corrected(course: Course, news: Collection[int]) -> set[int] | None:
    """The students whose grades these log entries correct. None is everyone."""
    if not news:
        return set()
    entries = course.interventions.filter(pk__gte=min(news))
    changes = GradeChange.objects.filter(intervention__in=entries)
    whose = {
        pk for entry, pk in changes.values_list("intervention_id", "student_id") if entry in news
    }
    for entry, kind, student in entries.values_list("pk", "kind", "student_id"):
        if entry in news and kind == "scale":
            return None
        # These can change one part and not the total, or record no changes at all.
        if entry in news and student and kind in ("override", "excuse", "assignment"):
            whose.add(student)
    return whose


def _store(
    release: Release,
    weights: Weights,
    grades: Mapping[int, CourseGrade],
    whose: Collection[int] | None,
    seen: list[int],
) -> None:
    """The caller holds the course and the release."""
    columns = chosen_columns(weights, release)
    stored = ReleasedGrade.objects.filter(student__course=release.course_id)
    stored.exclude(slug__in=[column.slug for column in columns]).delete()
    same = set(stored.values_list("student_id", "slug", "points", "out_of"))
    unerased = set(release.course.students.values_list("pk", flat=True))
    rows = (
        (pk, column.slug, grade.score(column.slug).points, column.weight)
        for pk, grade in grades.items()
        if pk in unerased and (whose is None or pk in whose)
        for column in columns
    )
    ReleasedGrade.objects.bulk_create(
        [
            ReleasedGrade(student_id=pk, slug=slug, points=points, out_of=out_of)
            for pk, slug, points, out_of in rows
            if (pk, slug, points, out_of) not in same
        ],
        update_conflicts=True,
        unique_fields=["student", "slug"],
        update_fields=["points", "out_of"],
    )
    release.version += 1
    release.seen, release.reckoned_at = seen, timezone.now()
    release.save()


def after_logging(instance: Intervention, **_: Any) -> None:
    """A correction does not wait for the next round."""
    transaction.on_commit(partial(jobs.hasten, JOB, instance.course_id), robust=True)


def hold_unlinked(course_id: int) -> None:
    """Whatever the course is linked to next gets nothing until the instructor says so."""
    unlinked = Release.objects.filter(course=course_id, course__lti_contexts=None)
    unlinked.update(mode=Release.Mode.HELD, version=F("version") + 1)


def hold_after_restore() -> None:
    """A platform may hold newer grades than the backup, which only an instructor may replace."""
    Release.objects.exclude(released_at=None).update(mode=Release.Mode.HELD, restored=True)
    LineItem.objects.update(inherited=True, checked_at=None, label="", out_of=None)
    SentScore.objects.update(acknowledged_at=None)
