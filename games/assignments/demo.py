"""The demo's homework: two weeks that are done, one that is due, and readings to mark."""

import operator
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta
from itertools import cycle

from django.utils import timezone

from games import registry
from games.assignments.actions import granting, hand_marking, setting
from games.assignments.actions.working import hand_in, work_of
from games.assignments.forms.importing import read_assignment
from games.assignments.groups import groups_of
from games.assignments.models import Assignment, Problem, as_form
from games.assignments.terms import Terms, terms_of
from games.engine.refusals import Refusal
from games.play.demo_parts import Stage
from games.play.problem_kinds import AnsweredKind

DUE_DAYS_AGO = (11, 4, -3)
PETS = """
Title: The pet rule
Instructions: A lease has this clause. Say exactly what you take it to allow.
Normalise: The pet rule
  Provision: A tenant may keep a pet if it is a cat or a dog and is small.
  Sentences:
    a. the pet is a cat
    b. the pet is a dog
    c. the pet is small
    d. the tenant may keep it
  Accept: IF (a OR b) AND c, THEN d
  Points: 4
"""
READINGS = (
    "IF (a OR b) AND c, THEN d",
    "IF a OR (b AND c), THEN d",
    "IF (a AND c) OR (b AND c), THEN d",
    "IF a OR b OR c, THEN d",
    "IF (c AND b) OR a, THEN d",
    "IF a AND b AND c, THEN d",
)
"""The first and third say the same, and so do the second and fifth."""


def do_homework(stage: Stage) -> None:
    course = stage.course
    files = next(iter(registry.ready_terms.values()))(course.textbook)
    for file, days in zip(files, DUE_DAYS_AGO, strict=False):
        assignment = _set(stage, file.read_text("utf-8"), days)
        if days > 0:
            _do(stage, assignment, days)
    granted = {"due_at": assignment.late_until}
    granting.extend(assignment, stage.instructor, course.students.all()[1], granted, "Away.")
    if section := course.sections.order_by("pk").last():
        granting.extend(assignment, stage.instructor, section, granted, "Its hour was moved.")
    _read_a_provision(stage)


def _set(stage: Stage, text: str, due_days_ago: int) -> Assignment:
    stage.clock.go_back(due_days_ago + 7)
    assignment, problems = read_assignment(text, stage.course, operator.call)
    assignment.due_at = datetime.combine(timezone.localdate() + timedelta(7), time(17), UTC)
    assignment.late_until = assignment.due_at + timedelta(2)
    setting.create(stage.course, assignment, problems)
    setting.publish(assignment, stage.instructor, True)
    return assignment


def _hand_in(terms: Terms, problem: Problem, answer: str) -> None:
    kind = problem.plugin
    assert isinstance(kind, AnsweredKind)
    form, work = as_form({kind.draft_fields[0]: [answer]}), work_of(terms.student, problem, 1)
    with suppress(Refusal):
        hand_in(terms, work, form, timezone.now())


def _read_a_provision(stage: Stage) -> None:
    """The instructor has marked the largest of the groups that waited. The rest are a visitor's."""
    assignment, students = _set(stage, PETS, 3), stage.course.students.in_bulk()
    problem = assignment.problems.get()
    stage.clock.go_back(5)
    for student, reading in zip(students.values(), cycle(READINGS)):
        _hand_in(terms_of(assignment, student), problem, reading)
    stage.clock.go_back(1)
    key = next(group.key for group in groups_of(problem, students) if not group.accepted)
    comment = "A fair reading: “is small” may go with the dog alone."
    hand_marking.mark_groups(problem, stage.instructor, [key], 100, comment)


def _do(stage: Stage, assignment: Assignment, days: int) -> None:
    """A wrong answer is the model of another problem. The last on the list is late."""
    problems, students = list(assignment.problems.exclude(model="")), [*stage.course.students.all()]
    for student in students:
        stage.clock.go_back(days + (-1 if student == students[-1] else 2))
        terms = terms_of(assignment, student)
        for problem in problems:
            if not isinstance(problem.plugin, AnsweredKind):
                continue
            alike = [each.model for each in problems if each.kind == problem.kind]
            slips = [stage.chance.choice(alike)] * (stage.chance.random() < 0.4)
            for answer in slips + [problem.model] * (stage.chance.random() < 0.85):
                _hand_in(terms, problem, answer)
