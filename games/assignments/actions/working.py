"""What a student does at a problem. Each action is as of the moment when its request arrived."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.db import transaction
from django.http import QueryDict

from games.actions import play
from games.actions.hours import require_unarchived
from games.actions.locks import reread
from games.assignments.actions import marking, settling
from games.assignments.models import Assignment, Attempt, Problem, Work
from games.assignments.terms import MOST_ATTEMPTS, Stage, Terms
from games.db import compiled_queries
from games.engine.refusals import Illegal, Malformed, OverBudget, Stale
from games.models import Room, Student
from games.play.marked_kinds import AuthoredKind
from games.play.problem_kinds import STEPS_CHECKED, AnsweredKind, Hint, Marking, PlayedKind, Verdict

LONGEST_ANSWER = 50_000
MOST_HINTS = 200
_NOT_ANSWERS = {"token", "form_token", "csrfmiddlewaretoken", "page_owner"}


def fields_of(form: QueryDict) -> dict[str, list[str]]:
    fields = {name: values for name, values in form.lists() if name not in _NOT_ANSWERS}
    if sum(len(name) + len(v) for name, values in fields.items() for v in values) > LONGEST_ANSWER:
        raise Malformed(f"An answer may have at most {LONGEST_ANSWER:,} characters.")
    return fields


def as_answer(assignment: Assignment, form: QueryDict) -> QueryDict:
    """What a kind is given to judge, or to give a hint on."""
    answer = form.copy()
    answer[STEPS_CHECKED] = "on" if assignment.checks_steps else ""
    return answer


def enclosed(kind: AnsweredKind, answer: QueryDict, person_id: int) -> QueryDict:
    whole = answer.copy()
    for name, value in kind.enclosures(answer, person_id).items():
        whole[name] = value
    return whole


def require_open(terms: Terms, moment: datetime) -> None:
    require_unarchived(terms.student.course)
    if terms.stage(moment) is not Stage.OPEN:
        over = "Your time is up." if terms.paper else "This assignment has closed."
        raise Illegal(f"{over} Ask your instructor if you need more time.")


_works = compiled_queries.by_id(
    lambda problem_id, student_id: Work.objects.filter(problem=problem_id, student=student_id)
)


def attempts_left(terms: Terms, work: Work) -> int:
    """What the referee could not decide costs none, unless it has been told how it stands."""
    kind = work.problem.plugin
    if isinstance(kind, PlayedKind) and kind.only_once:
        # A change that leaves the subject alone does not make its answer a secret again.
        played: int = sum(each.detail == work.problem.subject for each in work.made)
        return max(0, 1 + terms.more_attempts - played)
    authored = isinstance(kind, AuthoredKind)
    used = sum(
        each.verdict != Verdict.UNDECIDED or (each.given if authored else each.credit) is not None
        for each in work.made
        if each.revision == work.problem.revision
    )
    return max(0, min((terms.attempts or MOST_ATTEMPTS) - used, MOST_ATTEMPTS - len(work.made)))


def _require_attempt(terms: Terms, work: Work) -> None:
    if work.is_their_own:
        raise Illegal("You wrote what this problem asks, so you are excused from it.")
    if not attempts_left(terms, work):
        raise Illegal("You have used all your attempts at this problem.")


def work_of(student: Student, problem: Problem, part: int) -> Work:
    """Unsaved, if they have done nothing there yet."""
    stored = (work for work in _works(problem.pk, student.pk) if work.part == part)
    work = next(stored, None) or Work(part=part)
    work.problem, work.student = problem, student
    return work


@contextmanager
def _locked(seen: Work) -> Iterator[Work]:
    with transaction.atomic():
        work = work_of(seen.student, marking.lock(seen.problem), seen.part)
        if work.pk is None:
            work.save()
        yield work


def keep_drawn(seen: Work, content: Any) -> Work:
    """Of two tabs that ask at once, both get the one that was stored first."""
    with _locked(seen) as work:
        if work.drawn is None:
            work.drawn = content
            work.save(update_fields=["drawn"])
    return work


def _draft_in(fields: dict[str, list[str]], kind: AnsweredKind) -> dict[str, list[str]]:
    return {name: values for name, values in fields.items() if name in kind.draft_fields}


def save_draft(terms: Terms, seen: Work, form: QueryDict, moment: datetime) -> Work:
    require_open(terms, moment)
    kind = seen.problem.plugin
    assert isinstance(kind, AnsweredKind)
    changed = _draft_in(fields_of(form), kind)
    # An editor posts its draft whenever it is shown, to have it reviewed.
    if all(seen.draft.get(name, [""]) == values for name, values in changed.items()):
        return seen
    with _locked(seen) as work:
        work.draft |= changed
        work.save(update_fields=["draft"])
    return work


def hand_in(
    terms: Terms, seen: Work, form: QueryDict, moment: datetime, collected: bool = False
) -> Attempt:
    """The same answer twice is one attempt. It is judged before any lock is taken."""
    require_open(terms, moment)
    typed = "\n".join(value for values in fields_of(form).values() for value in values)
    kind = seen.problem.plugin
    assert isinstance(kind, AnsweredKind)
    form = enclosed(kind, as_answer(terms.assignment, form), terms.student.person_id)
    fields = fields_of(form)
    try:
        marked = kind.judge(seen.content, form)
    except OverBudget:
        marked = Marking(Verdict.UNDECIDED, marking.UNDECIDED, typed)
    with _locked(seen) as work:
        problem = work.problem
        for repeat in work.made:
            if (repeat.answer, repeat.revision) == (marked.answer, problem.revision):
                return repeat
        _require_attempt(terms, work)
        if kind.is_drawn and work.drawn != seen.drawn:
            raise Stale("Your instructor has just changed this problem. Reload the page.")
        edited = not kind.is_drawn and problem.revision != seen.problem.revision
        offered = [hint["line"] for hint in work.hints if hint["line"]]
        hinted, lines = (
            kind.share_hinted(seen.content, marked.answer, offered) if offered else (0, 0)
        )
        attempt = work.attempts.create(
            created_at=moment,
            timing=terms.timing(moment),
            revision=seen.problem.revision,
            collected=collected,
            fields=fields,
            unmarked=edited or marked.verdict is Verdict.PENDING,
            hints=len(work.hints),
            hint_cost=work.hint_cost,
            hinted_lines=hinted,
            lines=lines,
            **marking.columns(marked),
        )
        work.made.append(attempt)
        settling.settle(problem, work.made)
        if isinstance(kind, AuthoredKind):
            _replace(kind, work)
        if attempt.unmarked:
            marking.mark_soon(problem)
        if (draft := work.draft | _draft_in(fields, kind)) != work.draft:
            work.draft = draft
            work.save(update_fields=["draft"])
    return attempt


def _replace(kind: AuthoredKind, work: Work) -> None:
    """The newest replaces any that the instructor has not answered, unless it is in worse time."""
    *earlier, new = work.made
    unread = {a.pk for a in earlier if a.given is None and not a.comment and a.timing >= new.timing}
    replaced = unread.difference(kind.accepted(unread))
    Attempt.objects.filter(pk__in=replaced).delete()
    work.made[:] = [each for each in work.made if each.pk not in replaced]


def note_hint(terms: Terms, seen: Work, hint: Hint) -> Work:
    """A hint that they have had already is free."""
    with _locked(seen) as work:
        if all((each["words"], each["line"]) != (hint.words, hint.line) for each in work.hints):
            if len(work.hints) >= MOST_HINTS:
                raise Illegal(f"You have had {MOST_HINTS} hints on this problem. That is the most.")
            cost = terms.assignment.hint_cost
            work.hints.append({"words": hint.words, "line": hint.line, "cost": cost})
            work.save(update_fields=["hints"])
    return work


def begin_game(terms: Terms, seen: Work, moment: datetime) -> Room:
    """Or take up the one that is going on."""
    require_open(terms, moment)
    marking.mark_games(work__student=terms.student)
    with _locked(seen) as work:
        problem, kind = work.problem, work.problem.plugin
        assert isinstance(kind, PlayedKind)
        going = Attempt.objects.filter(work__problem=problem, work__student=terms.student)
        if (attempt := going.filter(verdict=Verdict.PENDING).first()) and attempt.room:
            return attempt.room
        _require_attempt(terms, work)
        room = kind.begin(problem.content, terms.student.person)
        work.attempts.create(
            created_at=moment,
            revision=problem.revision,
            room=room,
            verdict=Verdict.PENDING.value,
            detail=problem.content,
        )
    return play.catch_up(reread(room))
