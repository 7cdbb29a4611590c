"""What assignments ask, or are going to, so that nothing else gives it away."""

from collections.abc import Collection, Iterator
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, TextField
from django.db.models.fields.json import KeyTextTransform
from django.db.models.functions import Cast
from django.utils import timezone

from games.assignments.models import Assignment, Extension, Problem

GRACE = timedelta(days=1)
"""Work is still taken during a deadline's own minute, and in a student's extra time."""


def set_subjects(among: Collection[str]) -> Iterator[tuple[str, bool]]:
    """As `registry.set_subjects`. Whoever missed a timed paper may yet be let sit it, so a paper
    never counts as over, nor as open to the whole class."""
    now = timezone.now()
    lately = now - GRACE
    extended = Extension.objects.filter(due_at__gt=lately).values("assignment")
    to_come = Q(published=False) | Q(minutes__isnull=False) | Q(due_at=None) | Q(pk__in=extended)
    to_come |= Q(due_at__gt=lately) | Q(late_until__gt=lately)
    tasks = Assignment.objects.filter(to_come, course__archived=False)
    opened = tasks.filter(published=True, minutes=None).exclude(opens_at__gt=now)
    problems = Problem.objects.filter(assignment__in=tasks).order_by()
    problems = problems.annotate(known=Exists(opened.filter(pk=OuterRef("assignment"))))
    yield from problems.filter(subject__in=among).values_list("subject", "known").distinct()
    drawn = problems.annotate(asked=Cast(KeyTextTransform("subject", "works__drawn"), TextField()))
    yield from drawn.filter(asked__in=among).values_list("asked", "known").distinct()
