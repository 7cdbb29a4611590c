"""A timed paper's clock, and collecting its drafts."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.actions.hours import require_unarchived
from games.assignments.actions import working
from games.assignments.models import Paper, Work, as_form
from games.assignments.terms import Stage, Terms, terms_of
from games.background import jobs
from games.engine.refusals import Illegal, Refusal
from games.models import Student
from games.play.problem_kinds import AnsweredKind, Verdict

JOB = "collect a paper"
GRACE = timedelta(seconds=5)
"""For drafts that arrived in time, and are still waiting their turn."""


def _locked(seen: Terms) -> Terms:
    student = Student.objects.select_for_update(no_key=True).get(pk=seen.student.pk)
    return terms_of(seen.assignment, student)


@transaction.atomic
def open_paper(seen: Terms, moment: datetime) -> None:
    """Start their clock, or start it again for minutes that they have since been given."""
    require_unarchived(seen.student.course)
    terms = _locked(seen)
    if terms.stage(moment) is Stage.UNOPENED:
        paper = terms.paper or Paper(
            assignment=terms.assignment, student=terms.student, started_at=moment
        )
        _run_on(terms, paper, moment)
    elif not terms.is_sitting(moment):
        raise Illegal("This paper is not open to you now.")


@transaction.atomic
def top_up(seen: Terms) -> None:
    """Give someone who is sitting a paper whatever time they have since been allowed."""
    terms = _locked(seen)
    if terms.paper and terms.is_sitting(timezone.now()):
        _run_on(terms, terms.paper, terms.paper.ends_at)


def _run_on(terms: Terms, paper: Paper, start: datetime) -> None:
    """Minutes that the deadline cuts off stay in hand, in case it is extended."""
    minutes = terms.minutes_in_hand
    end = start + timedelta(minutes=minutes)
    if (closes := terms.window.closes) and closes < end:
        end = max(start, closes)
        minutes = -((start - end) // timedelta(minutes=1))
    paper.minutes = (paper.minutes or 0) + minutes
    _end_at(paper, end)


def _end_at(paper: Paper, end: datetime) -> None:
    paper.ends_at, paper.collected = end, False
    paper.save()
    jobs.enqueue(JOB, f"{paper.pk} {end.timestamp():.0f}", run_at=end + GRACE)


def finish(seen: Terms, moment: datetime) -> None:
    """Before the time is up."""
    with transaction.atomic():
        terms = _locked(seen)
        if not (terms.paper and terms.is_sitting(moment)):
            return
        terms.paper.minutes = max(terms.paper.minutes, terms.minutes)
        _end_at(terms.paper, moment)
    collect(str(terms.paper.pk))


def collect(key: str) -> None:
    """The job. Each draft is handed in as of the paper's last moment, if it could still earn."""
    papers = Paper.objects.filter(pk=key.split()[0], collected=False, ends_at__lte=timezone.now())
    if (paper := papers.select_related("assignment", "student__course").first()) is None:
        return
    terms = replace(terms_of(paper.assignment, paper.student), paper=paper)
    works = Work.objects.filter(problem__assignment=paper.assignment, student=paper.student)
    for work in works.exclude(attempts__verdict=Verdict.RIGHT).select_related("problem"):
        if work.draft and isinstance(work.problem.plugin, AnsweredKind):
            # An empty draft is no answer, and one with no attempt left is not taken.
            with suppress(Refusal):
                working.hand_in(terms, work, as_form(work.draft), paper.ends_at, collected=True)
    papers.filter(ends_at=paper.ends_at).update(collected=True)
