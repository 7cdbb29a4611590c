"""What assignments add to the rest of a course."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.db.models import Q
from django.forms.models import model_to_dict
from django.template.loader import render_to_string
from django.utils import timezone

from games.access import part_of
from games.assignments.marks import Markbook, results_of, to_do
from games.assignments.models import (
    Assignment,
    Attempt,
    Extension,
    GroupMark,
    Paper,
    Problem,
    Work,
    graded,
)
from games.assignments.terms import Stage, set_for, terms_of
from games.engine.wording import counted
from games.models import Course, Person, Room, Student
from games.play.course_parts import GradePart, Item, LinkTarget
from games.play.marked_kinds import GroupedKind, claims_in
from games.play.problem_kinds import Verdict
from games.play.set_work import SetWork


class AssignmentsPart(GradePart):
    slug = "assignments"
    title = "Assignments"
    explanation = (
        "The points earned, over the points set, in every assignment that is past due or has no "
        "deadline. A problem that waits for the instructor’s mark is left out until it has one."
    )

    def items(self, course: Course, students: Sequence[Student]) -> Mapping[int, Sequence[Item]]:
        book = Markbook(graded(course), students)
        return {
            student.pk: [
                Item(
                    result.terms.assignment.title,
                    result.earned,
                    result.possible,
                    f"{counted(result.waiting, 'problem')} to be marked" if result.waiting else "",
                )
                for result in book.results(student)
                if not result.why_uncounted
            ]
            for student in students
        }


def link_targets(course: Course) -> Iterator[LinkTarget]:
    for each in course.assignments.filter(makes_up=None):
        yield LinkTarget(
            f"assignment-{each.pk}",
            each.title,
            each.student_url if each.published else "",
            each.get_absolute_url(),
            "An assignment." if each.published else "An assignment. It is not published yet.",
        )


def made_up_games(course_id: int) -> Mapping[tuple[int, int], int]:
    games: Counter[tuple[int, int]] = Counter()
    tasks = list(Assignment.objects.filter(course=course_id, published=True).exclude(makes_up=None))
    if not tasks:
        return games
    students = list(Student.objects.filter(make_ups__in=tasks).distinct())
    book = Markbook(tasks, students)
    for student in students:
        for task, result in zip(tasks, book.results(student), strict=True):
            assert task.makes_up_id
            games[student.pk, task.makes_up_id] += sum(cell.solved for cell in result.cells)
    return +games


def why_unaided(person_id: int, subject: str) -> str:
    now = timezone.now()
    sitting = Paper.objects.filter(student__person=person_id, ends_at__gt=now)
    papers = sitting.filter(assignment__published=True).values_list("assignment", flat=True)
    if any(subject != part_of(paper) for paper in papers):
        return "You are sitting a timed paper. Hints, practice and reviews come back when it ends."
    student = Student.objects.filter(person=person_id).first() if subject else None
    if student is None:
        return ""
    solved = Attempt.objects.filter(work__student=student, verdict=Verdict.RIGHT)
    asked = Q(subject=subject) & ~Q(pk__in=solved.values("work__problem"))
    drawn = student.works.filter(drawn__subject=subject).exclude(pk__in=solved.values("work"))
    problems = Problem.objects.filter(assignment__in=set_for(student)).exclude(author=person_id)
    for problem in problems.filter(asked | Q(pk__in=drawn.values("problem"))):
        # Before it opens, a refusal would say what is to be set.
        if terms_of(problem.assignment, student).stage(now) is Stage.OPEN:
            return (
                f"This is problem {problem.position} of “{problem.assignment.title}”. "
                "Until you have done it or it closes, work on it there."
            )
    return ""


def set_work_in(room: Room) -> SetWork | None:
    works = Work.objects.select_related("problem__assignment", "student")
    if (work := works.filter(attempts__room=room).first()) is None:
        return None
    problem, assignment = work.problem, work.problem.assignment
    is_open = terms_of(assignment, work.student).stage(timezone.now()) is Stage.OPEN
    return SetWork(assignment.title, problem.statement, problem.student_url(work.part), is_open)


def panel(student: Student) -> str:
    results = results_of(student)
    due = to_do(results)
    listed = set(map(id, due))
    context = {
        "course": student.course,
        "due": due,
        "coming": [each for each in results if each.stage is Stage.COMING][:1],
        "marked": [e for e in results if id(e) not in listed and e.stage is not Stage.COMING],
    }
    return render_to_string("assignments/panel.html", context) if results else ""


def group_comments(course: Course) -> list[tuple[GroupMark, str]]:
    marks = GroupMark.objects.filter(problem__assignment__course=course).exclude(comment="")
    return [(mark, "comment") for mark in marks]


def _group_marks(work: Work) -> list[dict[str, Any]]:
    if not isinstance(work.problem.plugin, GroupedKind):
        return []
    texts = dict(claim for each in work.attempts.all() for claim in claims_in(each.detail))
    return [
        {"answer": texts[mark.key], "given": mark.given, "comment": mark.comment}
        for mark in work.problem.group_marks.order_by("pk")
        if mark.key in texts
    ]


def data_of(person: Person) -> dict[str, Any]:
    works = Work.objects.filter(student__person=person).select_related("problem__assignment")
    theirs = {"student__person": person}
    return {
        "work": [
            {
                "assignment": work.problem.assignment.title,
                "problem": work.problem.position,
                "statement": work.problem.statement,
                **model_to_dict(work, ["part", "draft", "hints"]),
                "attempts": [
                    model_to_dict(attempt, exclude=["id", "work", "room", "detail", "unmarked"])
                    for attempt in work.attempts.all()
                ],
                "group_marks": _group_marks(work),
            }
            for work in works.prefetch_related("attempts").order_by("pk")
        ],
        "extensions": list(
            Extension.objects.filter(**theirs).values(
                "assignment__title", "due_at", "more_minutes", "more_attempts", "excused"
            )
        ),
        "papers": list(
            Paper.objects.filter(**theirs).values("assignment__title", "started_at", "ends_at")
        ),
    }
