"""The job that brings a course's platforms into line with its released grades.

Each linked course has one, which rests between rounds. No lock is held during a request.
"""

import time
from datetime import datetime, timedelta
from http import HTTPStatus
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.background import jobs
from games.courses.course_grades import Column, Weights
from games.lti import grades_messages as messages
from games.lti.actions.grades_release import EVERY, hold_unlinked, reckon
from games.lti.connection import PlatformFailure
from games.lti.grades_ledger import Cell, Ledger, chosen_columns, points_in, takes_grades
from games.lti.models import Attempted, Context, LineItem, Member, Release, ReleasedGrade, SentScore

TURN_SECONDS = 20
"""After this long a round lets other courses' jobs run."""
CHECK_COLUMNS = timedelta(hours=1)
ARCHIVED_REST = timedelta(hours=1)
FIRST_RETRY = timedelta(seconds=30)
LONGEST_RETRY = timedelta(hours=1)
LONGEST_BAR = timedelta(days=1)
TICK = timedelta(seconds=1)
"""Moodle compares timestamps by the whole second."""
FAULTS_IN_A_ROW = 3
"""So many server errors are the platform's trouble, and not one student's."""
MENDED: dict[str, Any] = {"problem": "", "failures": 0, "retry_at": None}


def send(course_id: str) -> None:
    sending = Release.objects.filter(course=int(course_id)).exclude(mode=Release.Mode.HELD)
    release = sending.select_related("course").first()
    if release is None:
        return
    if not Context.objects.filter(course=release.course).exists():
        hold_unlinked(release.course_id)
        return
    reckon(release)
    raise jobs.Later(_Round(release).run())


class _Round:
    def __init__(self, release: Release) -> None:
        self.release, self.course = release, release.course
        self.ends = time.monotonic() + TURN_SECONDS
        self.next = timezone.now() + (ARCHIVED_REST if self.course.archived else EVERY)
        if release.reckoned_at and not self.course.archived:
            self._waits_for(release.reckoned_at + EVERY)

    def run(self) -> timedelta:
        """Returns how long to rest."""
        columns = {
            each.slug: each for each in chosen_columns(Weights.of(self.course), self.release)
        }
        contexts = filter(takes_grades, Context.objects.filter(course=self.course))
        wanted = {(context.pk, slug) for context in contexts for slug in columns}
        items = LineItem.objects.filter(context__course=self.course)
        missing = sorted(wanted - set(items.values_list("context", "slug")))
        LineItem.objects.bulk_create(
            [LineItem(context_id=pk, slug=slug) for pk, slug in missing], ignore_conflicts=True
        )
        ledger = Ledger(self.course)
        for item in ledger.items:
            if takes_grades(item.context) and not self._over() and not self._resting(item):
                try:
                    self._serve(ledger, item, columns.get(item.slug))
                except PlatformFailure as failure:
                    self._rest(item, failure)
        return max(self.next - timezone.now(), timedelta(0))

    def _over(self) -> bool:
        if over := time.monotonic() > self.ends:
            self.next = timezone.now()
        return over

    def _waits_for(self, moment: datetime | None) -> bool:
        if moment is None or moment <= timezone.now():
            return False
        self.next = min(self.next, moment)
        return True

    def _resting(self, item: LineItem) -> bool:
        theirs = LineItem.objects.filter(context__deployment__platform=item.context.platform)
        holds = theirs.filter(Q(pk=item.pk) | Q(barred_until__gt=timezone.now()))
        moments = [
            moment
            for pk, retry_at, barred in holds.values_list("pk", "retry_at", "barred_until")
            for moment in (barred, retry_at if pk == item.pk else None)
            if moment
        ]
        return self._waits_for(max(moments, default=None))

    def _rest(self, item: LineItem, failure: PlatformFailure) -> None:
        failed = _failed(item, failure)
        rows = LineItem.objects.filter(pk=item.pk)
        if failure.retry_after:
            bar = timedelta(seconds=min(failure.retry_after, LONGEST_BAR.total_seconds()))
            failed["barred_until"] = failed["retry_at"] = timezone.now() + max(bar, TICK)
        if _is_general(failure):
            # Or each column of each course would hold the one thread for a timeout of its own.
            rows = LineItem.objects.filter(context__deployment__platform=item.context.platform)
        rows.update(**failed)
        self._waits_for(failed["retry_at"])

    def _serve(self, ledger: Ledger, item: LineItem, column: Column | None) -> None:
        """A column that is no longer chosen is only emptied."""
        owed = [cell for cell in ledger.cells(item) if cell.owed]
        if column is None and not (owed and item.url):
            return
        stale = item.checked_at is None or abs(timezone.now() - item.checked_at) > CHECK_COLUMNS
        changed = column and (item.label, item.out_of) != (column.title, column.weight)
        # A change that was refused waits for the next check.
        refused = item.deleted or (item.problem and not item.failures)
        if (stale or not item.url or (changed and not refused)) and _check(item, column):
            owed = [cell for cell in Ledger(self.course).cells(item) if cell.owed]
        if item.url and not item.deleted:
            self._post_all(item, owed)
        if item.failures:
            LineItem.objects.filter(pk=item.pk).update(**MENDED)

    def _post_all(self, item: LineItem, owed: list[Cell]) -> None:
        faults, looked = 0, False
        # Those that have failed least go first, so the same few cannot keep out the rest.
        for cell in sorted(owed, key=lambda cell: cell.sent.failures if cell.sent else 0):
            last = cell.sent
            if last and points_in(last) == cell.released and self._waits_for(last.retry_at):
                continue
            if self._over() or (score := self._claim(cell)) is None:
                return
            try:
                messages.post_score(item, cell.member.subject, points_in(score), score.timestamp)
            except PlatformFailure as failure:
                failed = _failed(score, failure)
                if _is_general(failure):
                    _settle(score, failures=failed["failures"])
                    raise
                _settle(score, **failed)
                self._waits_for(failed["retry_at"])
                faults = faults + 1 if _is_fault(failure) else 0
                if faults == FAULTS_IN_A_ROW:
                    raise
                # Either the student or the column has gone. For a column, Moodle has given both.
                if failure.status in (HTTPStatus.NOT_FOUND, HTTPStatus.FORBIDDEN) and not looked:
                    looked = True
                    if _check(item, None) or item.deleted:
                        return
            else:
                faults = 0
                _settle(score, acknowledged_at=timezone.now(), **MENDED)

    @transaction.atomic
    def _claim(self, cell: Cell) -> SentScore | None:
        """Read the released grade and stamp it under one lock, so a newer grade has a later stamp.
        None if sending has stopped, or the member has gone."""
        releases = Release.objects.select_for_update().filter(pk=self.release.pk)
        if not releases.exclude(mode=Release.Mode.HELD).values_list("pk"):
            return None
        linked = Member.objects.filter(pk=cell.member.pk, context__course=self.course)
        member = linked.select_for_update(no_key=True, of=["self"]).first()
        if member is None:
            self.next = timezone.now()
            return None
        grades = ReleasedGrade.objects.filter(student__course=self.course, slug=cell.item.slug)
        points = points_in(grades.filter(student=member.student_id).first())
        now = timezone.now()
        score = member.scores.filter(line_item=cell.item).first() or SentScore(
            line_item=cell.item, member=member, timestamp=now - TICK
        )
        score.timestamp = max(now, score.timestamp + TICK)
        score.points, score.out_of = points
        score.acknowledged_at, score.problem, score.retry_at = None, "", None
        score.save()
        return score


def _settle(score: SentScore, **outcome: Any) -> None:
    row = SentScore.objects.filter(pk=score.pk)
    if not row.filter(timestamp=score.timestamp).update(**outcome):
        # Another process sent a later one, which a platform that ignores stamps may have lost.
        row.update(acknowledged_at=None)


def _check(item: LineItem, column: Column | None) -> bool:
    """Find the column, or else make it. Returns whether all its scores must go again."""
    row, now = LineItem.objects.filter(pk=item.pk), timezone.now()
    found = messages.find(item)
    fields: dict[str, Any] = {"checked_at": now, "deleted": False, **MENDED}
    if found:
        if found["id"] != item.url:
            item.label, item.out_of = "", None
            fields |= {"url": found["id"], "inherited": True, "label": "", "out_of": None}
        if column:
            try:
                messages.update(item, found, column)
                fields |= {"label": column.title, "out_of": column.weight}
            except PlatformFailure as failure:
                if _is_general(failure) or _is_fault(failure):
                    raise
                # Scores can still go, since each says what it is out of.
                fields["problem"] = f"Its name or points could not be changed. {failure}"
    elif item.url or column is None:
        # Someone meant to delete it, so it is not made again unasked.
        fields["deleted"] = True
    else:
        free = Q(retry_at=None) | Q(retry_at__lte=now)
        if not row.filter(free, url="").update(retry_at=timezone.now() + FIRST_RETRY):
            return False
        url = messages.create(item, column)
        fields |= {"url": url, "inherited": False, "label": column.title, "out_of": column.weight}
    afresh = "url" in fields or (item.deleted and not fields["deleted"])
    with transaction.atomic():
        row.update(**fields)
        if afresh:
            item.scores.update(acknowledged_at=None, **MENDED)
    for name, value in fields.items():
        setattr(item, name, value)
    return afresh


def _is_general(failure: PlatformFailure) -> bool:
    """Whether any other request would fare the same."""
    busy = (HTTPStatus.UNAUTHORIZED, HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)
    return bool(failure.retry_after) or not failure.status or failure.status in busy


def _is_fault(failure: PlatformFailure) -> bool:
    return (failure.status or 0) >= HTTPStatus.INTERNAL_SERVER_ERROR


def _failed(row: Attempted, failure: PlatformFailure) -> dict[str, Any]:
    rest = min(FIRST_RETRY * 2 ** min(row.failures, 10), LONGEST_RETRY)
    retry_at = timezone.now() + rest
    return {"problem": failure.message, "failures": row.failures + 1, "retry_at": retry_at}
