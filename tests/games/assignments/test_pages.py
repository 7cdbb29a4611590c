"""What the pages put first, for a student and for their instructor."""

import pytest

from games.assignments.models import Attempt
from tests.assignments import LAMP, RIGHT, TOLLENS, at_desk, get, hand_in, post, set_work
from tests.courses import enrol, signed_in
from tests.games.courses.test_gradebook import words

PETS = """Normalise: Pets
Provision: A tenant may keep a pet if it is a cat or a dog and is small.
Sentences: a cat\nSentences: a dog\nSentences: small\nSentences: kept
Accept: IF (a OR b) AND c, THEN d
"""
OURS, ANOTHER = "IF (a OR b) AND c, THEN d", "IF a OR (b AND c), THEN d"


@pytest.fixture
def pat(course):
    return signed_in(enrol(course, "Pat Poe")[0])


def read(visitor, work, reading):
    return at_desk(visitor, "post", "hand_in", work, readings=reading)


def test_work_that_waits_for_a_mark_is_no_longer_to_do(course, pat):
    work = set_work(course, problems=PETS + TOLLENS)
    assert "To do Week 1 not started" in words(pat.get("classroom", course.pk))
    read(pat, work, ANOTHER)
    assert "Go on with problem 2" in words(get(pat, "my_assignment", work))
    assert hand_in(pat, work, RIGHT, number=2).context["next"] is None
    assert "Nothing is due" in words(pat.get("classroom", course.pk))


def test_the_list_asks_for_a_mark_only_while_a_grade_waits_for_it(course, teacher, pat):
    work, other = set_work(course, problems=PETS), enrol(course, "Quin Ray")[0]
    for visitor in (pat, signed_in(other)):
        read(visitor, work, ANOTHER)
    assert "2 students to mark" in words(teacher.get("assignments:index", course.pk))
    read(pat, work, OURS)
    assert "1 student to mark" in words(teacher.get("assignments:index", course.pk))
    course.students.filter(pk=other.pk).update(dropped=True)
    assert "to mark" not in words(teacher.get("assignments:index", course.pk))


def test_an_instructor_sees_a_model_proof_drawn_as_a_student_does(course, teacher):
    work = set_work(course, "Textbook: forallx", "Prove: P -> Q, Q -> R |- P -> R\n" + LAMP)
    proof = work.problems.first()
    drawn = proof.plugin.show_model(proof.content, proof.model)["proof"]
    assert drawn in get(teacher, "assignment", work).text
    assert drawn in post(teacher, "preview", work, "prove", text=proof.text).text


def test_a_hand_in_counts_its_own_attempt(course, pat):
    work = set_work(course, "Attempts: 2")
    assert "1 attempt left" in words(hand_in(pat, work, "1 (1) P A"))
    assert Attempt.objects.count() == 1
