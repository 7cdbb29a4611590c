"""What assignments ask, or are going to, so that nothing else gives it away."""

from collections.abc import Iterator
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from games.assignments.models import Assignment, Extension, Problem, Work

GRACE = timedelta(days=1)
"""Work is still taken during a deadline's own minute, and in a student's extra time."""


def set_subjects() -> Iterator[tuple[str, bool]]:
    """As `registry.set_subjects`. Whoever missed a timed paper may yet be let sit it, so a paper
    never counts as over, nor as open to the whole class."""
    now = timezone.now()
    lately = now - GRACE
    extended = Extension.objects.filter(due_at__gt=lately).values("assignment")
    to_come = Q(published=False) | Q(minutes__isnull=False) | Q(due_at=None) | Q(pk__in=extended)
    to_come |= Q(due_at__gt=lately) | Q(late_until__gt=lately)
    tasks = Assignment.objects.filter(to_come, course__archived=False)
    opened = tasks.filter(published=True, minutes=None).exclude(opens_at__gt=now)
    known = set(opened.values_list("pk", flat=True))
    problems = Problem.objects.filter(assignment__in=tasks).exclude(subject="")
    drawn = Work.objects.filter(problem__assignment__in=tasks, drawn__has_key="subject")
    for rows in (
        problems.values_list("subject", "assignment"),
        drawn.values_list("drawn__subject", "problem__assignment"),
    ):
        for subject, task in rows.order_by():
            yield subject, task in known
