from dataclasses import replace

import pytest

from games.actions import erasure
from games.assignments.actions import setting
from games.assignments.models import Attempt
from games.courses.student_export import data_of
from games.engine.refusals import Illegal
from plainlang import access, shelf
from plainlang.actions import dealing, matches
from plainlang.engine.actions import Guess
from plainlang.engine.matchfile import read_match
from plainlang.models.matches import Audience, Visibility
from plainlang.plugin.class_hours import pickable
from tests.assignments import at_desk, earned, get, post, read, result, set_work
from tests.courses import enrol, instructor, signed_in
from tests.games.assignments.kinds.problems import do

PETS = read_match("Title: Pets\na. a cat\nb. small\nc. it may stay\nNorm: a & b > c")
PROSE, PRIVATE = "Small cats may stay.", Audience(Visibility.PRIVATE)


@pytest.fixture
def students(course):
    return enrol(course, "Ana Abel", "Ben Bose")


@pytest.fixture
def work(course):
    return set_work(course, problems="Write a match: A house rule\nPoints: 10")


def write(student, match=PETS, provision=PROSE):
    return matches.create(student.person, match, provision, PRIVATE, "").key


def give(student, work, key, **more):
    return at_desk(signed_in(student), "post", "hand_in", work, match=key, **more)


def review(teacher, work, attempt, **data):
    return post(teacher, "mark_answers", work, work.problems.get().pk, attempt=attempt.pk, **data)


@pytest.fixture
def shelved(teacher, work, students):
    give(students[0], work, write(students[0]))
    review(teacher, work, Attempt.objects.get(), given=80, accept="true")
    (entry,) = shelf.of_class(work.course_id)
    return entry


def test_only_a_students_own_match_that_meets_the_task_is_taken(course, work, students):
    ana, ben = students
    assert "Choose one" in give(ana, work, "").text
    for key in (write(ben), "library-card", "\0"):
        assert give(ana, work, key).status_code in (400, 409)
    assert "needs the words of its provision" in give(ana, work, write(ana, provision="")).text
    assert "Write your own" in give(ana, work, write(ana, shelf.library()["library-card"])).text
    harder = set_work(course, problems="Write a match: X\nSentences: 4\nOther readings: 1")
    reworded = PETS.with_readings(
        [read_match("Title: X\na. a\nb. b\nc. c\nNorm: b > (a > c)").norm]
    )
    assert "at least 4 sentences and 1 other" in give(ana, harder, write(ana, reworded)).text
    assert not Attempt.objects.exists()


def test_a_copy_is_handed_in_and_replaced_only_until_it_is_marked(teacher, work, students):
    ana = students[0]
    give(ana, work, key := write(ana), copy="Title: Forged")
    first = Attempt.objects.get()
    matches.revise(key, replace(PETS, title="Cats"), PROSE, PRIVATE)
    assert read_match(first.answer).title == "Pets"
    give(ana, work, key)
    assert "in place of this" in review(teacher, work, first, given=10).text
    matches.delete(key)
    text = get(teacher, "answers", work, work.problems.get().pk).text
    assert all(each in text for each in ("Ana Abel", "Cats", PROSE, "IF a AND b"))
    review(teacher, work, Attempt.objects.get(), given=60, comment="Add an exception.")
    assert earned(work, ana) == 6
    give(ana, work, write(ana))
    assert [each.given for each in Attempt.objects.all()] == [60, None]
    assert "Small cats" in data_of(ana)["assignments"]["work"][0]["attempts"][0]["answer"]


def test_an_accepted_match_has_credit_and_stays_as_it_was(course, teacher, work, students, shelved):
    ana, ben = map(signed_in, students)
    assert shelved in pickable(course)
    text = ben.get("plainlang:match", shelved.key).text
    assert ("Ana Abel" in text, PROSE in text) == (True, False)
    assert PROSE in ana.get("plainlang:match", shelved.key).text
    assert instructor("Max").get("plainlang:match", shelved.key).status_code == 404
    for route in ("edit_match", "delete_match"):
        assert ana.post(f"plainlang:{route}", shelved.key).status_code == 403
    assert give(students[0], work, shelved.key).status_code == 409
    assert ana.post("plainlang:class_shelf", course.pk, match=shelved.key).status_code == 403
    teacher.post("plainlang:class_shelf", course.pk, match=shelved.key)
    assert not shelf.of_class(course.pk)
    review(teacher, work, Attempt.objects.get(), given=80, accept="true")
    assert shelf.of_class(course.pk) == [shelved]


def test_classmates_play_it_and_its_author_sees_how_it_fared(course, students, shelved):
    ana, ben = students
    assert shelved.key in access.seen_keys(ana.person)
    with pytest.raises(Illegal, match="not play it"):
        dealing.start_solitaire(ana.person, shelved.key)
    do(dealing.start_solitaire(ben.person, shelved.key), Guess(1, "a > c"), Guess(1, "b & a > c"))
    text = signed_in(ana).get("plainlang:class_shelf", course.pk).text
    assert "1 person has played it, in 1 game, with 1 wrong guess." in text
    assert "at best 2" in text
    assert "played it" not in signed_in(ben).get("plainlang:class_shelf", course.pk).text


def test_its_author_is_excused_from_a_problem_on_it(course, teacher, students, shelved):
    (ana, ben), text = students, "Match: Pets\nPar: 5\nPoints: 3\nPlay: VALIDITY"
    work = set_work(course, problems=text)
    matches.unshelve(course, teacher.person, shelved.key)
    problem = work.problems.get(position=1)
    again = read("Match: library-card\nPar: 5").problems[0]
    again.content, again.subject, again.points = problem.content, problem.subject, 3
    setting.edit_problem(problem, teacher.person, again)
    assert "you are excused" in at_desk(signed_in(ana), "get", "work", work).text
    for student in students:
        at_desk(signed_in(student), "post", "play", work)
    assert [each.work.student for each in Attempt.objects.filter(work__problem=problem)] == [ben]
    assert [result(work, each).possible for each in students] == [1, 4]


def test_erasing_its_author_leaves_classmates_their_problem(course, teacher, students, shelved):
    ana, ben = students
    work = set_work(course, problems="Match: Pets\nPar: 5")
    erasure.erase(ana, teacher.person)
    assert (shelf.of_class(course.pk), Attempt.objects.count()) == ([], 0)
    at_desk(signed_in(ben), "post", "play", work)
    do(Attempt.objects.get().room, Guess(1, "a & b > c"))
    at_desk(signed_in(ben), "get", "work", work)
    assert earned(work, ben) == 1
