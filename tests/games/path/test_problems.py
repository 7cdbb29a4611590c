import operator
from datetime import UTC, datetime
from decimal import Decimal

import pytest

from games import registry
from games.actions import new_term, people
from games.assignments import files
from games.assignments.actions import granting, setting, tracking
from games.assignments.marks import Markbook
from games.assignments.models import Attempt
from games.engine.refusals import Refusal
from games.play.problem_kinds import Setting, Written
from tests.assignments import at_desk, earned, get, post, read, result, set_work
from tests.courses import enrol, signed_in
from tests.games.path.sample import TRACK, WRONG, Sample, answer, finish, prove

pytestmark = pytest.mark.usefixtures("sample")

THREE = "Path: VALIDITY\nReach: On NOT\nPoints: 6"
DATES = "Opens: 2040-03-05\nDue: 2040-03-10 12:00\nLate until: 2040-03-15 12:00"


def march(day):
    return datetime(2040, 3, day, tzinfo=UTC)


@pytest.mark.parametrize(
    ("lines", "levels"),
    [
        ("Reach: on or", ["and", "or"]),
        ("Reach: Words\nFrom: “On OR”", ["or", "not"]),
        ("Reach: A game\nFrom: not", ["not", "proof"]),
        ("Levels: A proof in forallx\nLevels: and\nLevels: On AND", ["and", "proof"]),
    ],
)
def test_levels_are_named_by_title_slug_or_stage(course, lines, levels):
    assignment = set_work(course, problems=f"path: validity\n{lines}")
    problem = assignment.problems.get()
    assert (problem.content["levels"], problem.parts) == (levels, len(levels))
    assert read(files.write(assignment), course)[1][0].content == problem.content


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("", "Name one level"),
        ("Reach: and\nLevels: or", "Name one level"),
        ("Reach: nand", "has no level “nand”. It has “On AND”"),
        ("Reach: and\nFrom: or", "comes after"),
        ("Levels: A game", "never graded"),
    ],
)
def test_a_bad_problem_is_told_why(lines, reason):
    with pytest.raises(Refusal, match=reason):
        read(f"Title: Week 1\n\nPath: VALIDITY\n{lines}")


def test_a_name_that_fits_two_levels_is_not_guessed(monkeypatch):
    monkeypatch.setattr(registry, "tracks", {TRACK: Sample(("if-not", "ifnot"))})
    assert read("Title: Week 1\n\nPath: VALIDITY\nReach: on ifnot")[1][0].parts == 2
    with pytest.raises(Refusal, match="Name one"):
        read("Title: Week 1\n\nPath: VALIDITY\nReach: on if not")


@pytest.mark.second_pass
def test_a_level_counts_by_when_it_was_first_earned(teacher, course, students, time_machine):
    student = students[0]
    for day, level in ((1, "and"), (12, "or"), (20, "not")):
        time_machine.move_to(march(day))
        finish(player := signed_in(student), level)
    assignment = set_work(course, DATES, THREE)
    player.post("path_begin", TRACK, "and")
    finish(player, "and")
    assert earned(assignment, student) == 2 + 1 + 0
    assert result(assignment, student).headway == 2 / 3
    granting.extend(assignment, teacher.person, student, {"due_at": march(25)}, "Ill.")
    book = Markbook([assignment], students)
    assert [book.result(assignment, each).earned for each in students[:2]] == [6, 0]


@pytest.mark.second_pass
@pytest.mark.parametrize("way", ["deadline", "unpublished", "withdrawn", "replaced"])
def test_less_time_takes_nothing_from_what_is_done(teacher, course, students, time_machine, way):
    assignment, student, who = set_work(course, DATES, THREE), students[0], teacher.person
    if extended := way in ("withdrawn", "replaced"):
        granting.extend(assignment, who, student, {"due_at": march(25)}, "Ill.")
    time_machine.move_to(march(20 if extended else 8))
    finish(player := signed_in(student), "and")
    if way == "withdrawn":
        granting.withdraw(assignment.extensions.get(), who)
    elif way == "replaced":
        granting.extend(assignment, who, student, {"more_attempts": 1}, "Better.")
    else:
        setting.publish(assignment, who, way == "deadline")
        assignment.refresh_from_db()
        setting.change(assignment, who, {"due_at": march(6), "late_until": None})
    finish(player, "or")
    assert earned(assignment, student) == 2


@pytest.mark.second_pass
def test_a_mark_by_hand_stays_with_its_level(teacher, course, students):
    assignment, student = set_work(course, problems=THREE), students[0]
    finish(player := signed_in(student), "and", "or")
    for _ in range(2):
        assert "Finished “On OR”" in get(teacher, "student_work", assignment, student.pk).text
    _, second = Attempt.objects.order_by("work__part")
    post(teacher, "mark_attempt", assignment, second.pk, given=25, comment="Ben did this.")
    player.post("path_begin", TRACK, "or")
    finish(player, "or")
    assert earned(assignment, student) == Decimal("2.5")
    assert "Ben did this." in at_desk(player, "get", "work", assignment).text

    shorter = read(f"Title: Week 1\n\n{THREE}\nFrom: or", course)[1][0]
    setting.edit_problem(assignment.problems.get(), teacher.person, shorter)
    assert earned(assignment, student) == Decimal("0.75")
    post(teacher, "mark_attempt", assignment, second.pk, given="")
    assert earned(assignment, student) == 3


def test_a_guests_earlier_date_counts_after_the_instructor_has_looked(
    course, students, ana, time_machine
):
    assignment, student = set_work(course, DATES, THREE), students[0]
    finish(ana, "and")
    time_machine.move_to(march(12))
    finish(signed_in(student), "and")
    tracking.collect(assignment)
    assert earned(assignment, student) == 1
    people.adopt(student.person, ana.person)
    assert earned(assignment, student) == 2
    tracking.collect(assignment)
    assert Attempt.objects.get().timing == 0


def test_an_edit_or_a_deletion_reckons_with_levels_that_nobody_has_looked_at(
    teacher, course, students
):
    edited, deleted = (set_work(course, problems=THREE) for _ in range(2))
    finish(signed_in(students[0]), "and")
    fields = {"text": "VALIDITY", "option_reach": "On OR", "points": "6"}
    page = post(teacher, "edit_problem", edited, edited.problems.get().pk, **fields)
    assert "Whatever is still set keeps its mark" in page.text
    setting.delete(deleted, teacher.person)
    assert "Deleted it, with all the work" in course.interventions.get().summary


def test_a_timed_paper_cannot_have_one(teacher, course):
    paper, plain = set_work(course, "Minutes: 30"), set_work(course, problems=THREE)
    for mistake in (
        lambda: set_work(course, "Minutes: 30", THREE),
        lambda: setting.change(plain, teacher.person, {"minutes": 30}),
        lambda: setting.add_problem(paper, teacher.person, read(f"Title: A\n\n{THREE}")[1][0]),
    ):
        with pytest.raises(Refusal, match="A timed paper cannot have a “Path” problem"):
            mistake()


def test_a_copied_course_sets_the_same_levels_and_has_no_work(course, students):
    assignment = set_work(course, DATES, THREE)
    finish(signed_in(students[0]), "and")
    tracking.collect(assignment)
    copied = new_term.copy_course(course, "Next year", march(1).date()).assignments.get()
    assert copied.problems.get().content == assignment.problems.get().content
    assert Attempt.objects.get().work.problem.assignment == assignment


def test_what_someone_did_before_joining_does_not_make_old_work_count(course, time_machine):
    assignment = set_work(course, DATES, THREE)
    time_machine.move_to(march(12))
    [student] = enrol(course, "Zed")
    finish(signed_in(student), "and")
    assert result(assignment, student).why_uncounted == "due before joining"


def test_hints_and_slips_are_free_but_a_seen_answer_earns_nothing(teacher, course, students):
    problem = "Path: VALIDITY\nLevels: and\nLevels: proof"
    assignment = set_work(course, "Hints: at a cost\nAttempts: 1", problem)
    player = signed_in(student := students[0])
    player.post("path_hint", TRACK, "and", 1)
    answer(player, "and", 1, WRONG)
    finish(player, "and")
    player.post("path_give_up", TRACK, "proof", 1)
    [cell] = result(assignment, student).cells
    assert (cell.points, cell.hinted) == (Decimal("0.5"), True)
    assert "answer seen: play it again" in at_desk(player, "get", "work", assignment).text
    assert "with hints" in get(teacher, "student_work", assignment, student.pk).text
    assert "0.5" in get(teacher, "marks", assignment).text
    assert at_desk(player, "post", "hand_in", assignment).status_code == 409
    player.post("path_begin", TRACK, "proof")
    prove(player)
    assert earned(assignment, student) == 1


def test_a_level_that_is_added_later_changes_no_mark(teacher, course, students, monkeypatch):
    assignment = set_work(course, problems=THREE)
    finish(signed_in(students[0]), "and", "or", "not")
    monkeypatch.setattr(registry, "tracks", {TRACK: Sample(("and", "new", "or", "not"))})
    fields = {"text": "VALIDITY", "option_reach": "On NOT", "points": "6"}
    assert "4 levels" in post(teacher, "preview", assignment, "path", **fields).text
    problem = assignment.problems.get()
    editing = Setting(course, "lemmon", operator.call, kept=problem.content)
    saved_again = problem.plugin.check(Written(problem.text, problem.options), editing)
    assert saved_again.content == problem.content
    assert earned(assignment, students[0]) == 6
