"""Every kind of problem, a timed paper, and what an instructor grants or changes by hand."""

from datetime import timedelta
from decimal import Decimal

from django.utils import timezone

from games import registry
from games.actions import gradebook
from games.assignments.actions import granting, setting
from games.assignments.models import Attempt
from games.lib.form_tokens import new_token
from games.models import Room
from games.path.trails import trail_of
from games.play.textbooks import or_default
from plainlang import shelf
from plainlang.logic.writing import to_words
from plainlang.models.matches import Visibility
from tests.assignments import LAMP, RIGHT, TOLLENS, WRONG, at_desk, post, read
from tests.chores import drain
from tests.stored.filling.browsers import days_ago
from tests.stored.filling.tables import write_a_match

OF_EVERY_KIND = """
Title: Every kind
Textbook: forallx
Hints: at a cost

Prove: A → B, A ⊢ B
Prove or refute: A → B ⊢ B → A
Symbolise: It snows only if it is cold.
  Key: A = it snows; B = it is cold
  Answer: A → B
Write a match: A house rule
  Points: 10
Match: library-card
Play: VALIDITY
Puzzles: Find the safe move
Path: VALIDITY
  Reach: {level}
"""


def fill(cast):
    student = cast.student.person.student
    course, instructor = student.course, cast.instructor.person
    second, third = course.students.all()[1:3]
    with days_ago(1):
        _sit_a_paper(cast, course)
    _do_every_kind(cast, course)

    games = read("Title: Games\n\nPlay: VALIDITY", course)
    hour, due = course.hours.earliest("pk"), timezone.now() + timedelta(7)
    granting.set_make_up(hour, instructor, games.assignment, *games.problems, [second.pk], due)
    gradebook.override(second, instructor, "B", "An oral exam.", new_token())
    gradebook.excuse(third, instructor, hour, True, "Ill.", new_token())
    for part, percent in (("class_hours", Decimal("87.5")), ("rigornomic", None)):
        gradebook.override_part(third, instructor, part, percent, not percent, "Ill.", new_token())
    cast.instructor.keep("gradebook", course.pk)
    cast.student.keep("my_record", course.pk)


def _set(course, text):
    assignment, problems = read(text, course)
    assignment.published = True
    return setting.create(course, assignment, problems)


def _sit_a_paper(cast, course):
    """One answer is handed in, and the other is collected as a draft."""
    paper = _set(course, f"Title: A timed paper\nMinutes: 30\n\n{TOLLENS}{LAMP}")
    student = cast.student.person.student
    granting.extend(paper, cast.instructor.person, student, {"more_minutes": 15}, "A late bus.")
    post(cast.student, "open_paper", paper)
    for proof in (WRONG, RIGHT):
        at_desk(cast.student, "post", "hand_in", paper, proof=proof)
    at_desk(cast.student, "post", "draft", paper, 2, formula="-Q -> -P")
    post(cast.student, "finish_paper", paper)
    drain()
    cast.student.keep("assignments:my_assignment", course.pk, paper.pk)


def _do_every_kind(cast, course):
    level = list(trail_of(registry.tracks["validity"], or_default("")).levels)[2]
    work = _set(course, OF_EVERY_KIND.format(level=level))
    problems = {problem.kind: problem for problem in work.problems.all()}

    def do(route, kind, **data):
        return at_desk(cast.student, "post", route, work, problems[kind].position, **data)

    def begin(kind):
        return Room.objects.get(code=do("play", kind).url.split("/")[-2])

    do("hint", "prove", proof="")
    do("hand_in", "prove", proof=problems["prove"].model)
    do("hand_in", "prove-or-refute", way="countermodel", **{"truth-A": "false", "truth-B": "true"})
    do("hand_in", "symbolise", formula="B → A")
    do("draft", "symbolise", formula="A → ")
    do("hand_in", "write-match", match=write_a_match(cast.student, Visibility.PRIVATE).key)
    written = Attempt.objects.get(work__problem=problems["write-match"])
    mark = {"attempt": written.pk, "given": 80, "comment": "Add an exception.", "accept": "true"}
    post(cast.instructor, "mark_answers", work, problems["write-match"].pk, **mark)
    assert shelf.of_class(course.pk)
    room = begin("match")
    cast.student.act(room, "guess", guess=to_words(shelf.library()["library-card"].norm))
    cast.student.act(begin("play"), "resign")
    drain()
    for problem in problems.values():
        cast.student.keep("assignments:work", course.pk, work.pk, problem.pk, 1)
    cast.instructor.keep("assignments:student_work", course.pk, work.pk, written.work.student_id)
