"""Verdicts that come later: from a search, after an edit, or when a game ends."""

import logging
from collections import Counter, defaultdict
from dataclasses import asdict
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.http import QueryDict

from games.assignments.actions import settling
from games.assignments.models import Attempt, Problem
from games.assignments.terms import terms_of
from games.background import jobs, search_pools
from games.db import compiled_queries
from games.engine.pool import SearchFailed
from games.engine.refusals import Illegal, OverBudget, Refusal
from games.engine.table import Phase
from games.models import Room, ladder_table
from games.play.marked_kinds import GroupedKind, claims_in
from games.play.problem_kinds import AnsweredKind, Marking, PlayedKind, Verdict

logger = logging.getLogger(__name__)

JOB = "mark attempts"
UNDECIDED = "The referee could not decide this, so your instructor will mark it."


_locked = compiled_queries.by_id(
    lambda pk: Problem.objects.select_for_update(no_key=True).filter(pk=pk)
)


def lock(problem: Problem) -> Problem:
    """Read it afresh, and hold it until the transaction ends."""
    locked = _locked.first(problem.pk)
    if locked is None:
        raise Illegal("This problem has been deleted.")
    locked.assignment = problem.assignment
    return locked


def columns(marking: Marking) -> dict[str, Any]:
    return asdict(marking) | {"verdict": marking.verdict.value, "mistakes": list(marking.mistakes)}


def affected_by_edits(problem: Problem) -> QuerySet[Attempt]:
    """A game, or a puzzle that was drawn, stands as it was set."""
    kind, attempts = problem.plugin, Attempt.objects.filter(work__problem=problem)
    return attempts if isinstance(kind, AnsweredKind) and not kind.is_drawn else attempts.none()


def mark_soon(problem: Problem) -> None:
    jobs.enqueue(JOB, problem.pk)


def _judged_again(kind: AnsweredKind, content: Any, form: QueryDict, answer: str) -> Marking:
    try:
        return kind.judge(content, form)
    except OverBudget:
        return Marking(Verdict.UNDECIDED, UNDECIDED, answer)
    except Refusal as refusal:
        verdict = Verdict.UNDECIDED if kind.never_wrong else Verdict.WRONG
        return Marking(verdict, f"The problem has changed. {refusal}", answer)


def forecast(problem: Problem, content: Any) -> Counter[str]:
    """How many students would `gain` a right answer under this content, `lose` one, or `wait` for
    a search."""
    kind = problem.plugin
    judged: dict[str, Marking] = {}
    before, after, waiting = set(), set(), set()
    worth = settling.worth_of(problem, content) if isinstance(kind, GroupedKind) else {}
    earlier: defaultdict[tuple[int, int], set[str]] = defaultdict(set)
    for attempt in affected_by_edits(problem).filter(given=None).select_related("work"):
        assert isinstance(kind, AnsweredKind)
        if attempt.answer not in judged:
            judged[attempt.answer] = _judged_again(kind, content, attempt.form, "")
        marked = judged[attempt.answer]
        if isinstance(kind, GroupedKind) and (claims := claims_in(marked.detail)):
            keys = earlier[attempt.work_id, attempt.revision]
            marked = kind.weigh(content, claims, worth, keys)
            keys.update(claim.key for claim in claims)
        if attempt.verdict == Verdict.RIGHT:
            before.add(attempt.work.student_id)
        if marked.verdict is Verdict.RIGHT:
            after.add(attempt.work.student_id)
        elif marked.verdict is not Verdict.WRONG:
            waiting.add(attempt.work.student_id)
    lose = before - after - waiting
    return Counter(gain=len(after - before), lose=len(lose), wait=len(waiting - after))


def mark_attempts(problem_id: str) -> None:
    """The job. An edit made meanwhile queues it again, and leaves its attempts unmarked."""
    unmarked = Attempt.objects.filter(work__problem=int(problem_id), unmarked=True)
    searched: dict[tuple[int, str], Marking] = {}
    for attempt in unmarked.select_related("work__problem"):
        problem, content = attempt.work.problem, attempt.work.content
        kind = problem.plugin
        assert isinstance(kind, AnsweredKind)
        marking = _judged_again(kind, content, attempt.form, attempt.answer)
        if marking.verdict is Verdict.PENDING:
            key = (attempt.pk if kind.is_drawn else 0, marking.answer)
            marking = searched[key] = searched.get(key) or _searched(kind, content, attempt)
        with transaction.atomic():
            held = Problem.objects.select_for_update(no_key=True).filter(pk=problem.pk)
            if held.values_list("revision", flat=True).first() == problem.revision:
                unmarked.filter(pk=attempt.pk).update(unmarked=False, **columns(marking))
                settling.settle(problem, Attempt.objects.filter(work=attempt.work_id))


def _searched(kind: AnsweredKind, content: Any, attempt: Attempt) -> Marking:
    compute = partial(search_pools.compute, jobs.Priority.MARKING)
    try:
        return kind.search(content, attempt.form, compute)
    except (Refusal, SearchFailed):
        logger.exception("The search for attempt %s failed", attempt.pk)
        return Marking(Verdict.UNDECIDED, UNDECIDED, attempt.answer)


def after_game(room: Room) -> None:
    if not (room.host_id or ladder_table(room)):
        mark_games(room=room)


def mark_games(**which: object) -> None:
    """Also a sweep, for a game whose end was lost in a crash. A game is handed in when it ends."""
    ended = Attempt.objects.filter(verdict=Verdict.PENDING, room__phase=Phase.FINISHED, **which)
    for attempt in ended.select_related("room", "work__problem__assignment", "work__student"):
        room, problem, student = attempt.room, attempt.work.problem, attempt.work.student
        kind = problem.plugin
        assert isinstance(kind, PlayedKind)
        assert room
        assert room.finished_at
        seat = next(seat for seat in room.all_seats if seat.person_id == student.person_id)
        Attempt.objects.filter(pk=attempt.pk, verdict=Verdict.PENDING).update(
            created_at=room.finished_at,
            timing=terms_of(problem.assignment, student).timing(room.finished_at),
            **columns(kind.judge(attempt.detail, room, seat)),
        )
