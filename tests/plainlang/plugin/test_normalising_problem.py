from datetime import date
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.actions import erasure
from games.assignments import files
from games.assignments.actions import marking, setting
from games.assignments.forms.importing import Unreadable
from games.assignments.models import Attempt, GroupMark
from games.courses.student_export import data_of
from games.play.course_parts import NewTerm
from plainlang import shelf
from plainlang.logic.fingerprints import fingerprint
from plainlang.logic.form import read_norm
from tests.assignments import at_desk, earned, get, post, read, result, set_work
from tests.courses import enrol, instructor, new_course, signed_in

RULE = """Normalise: The pet rule
  Provision: A tenant may keep a pet if it is a cat or a dog and is small.
  Sentences:
    a. the pet is a cat
    b. the pet is a dog
    c. the pet is small
    d. the tenant may keep it
  Points: 10
"""
NARROW, WIDE = "IF a OR (b AND c), THEN d", "IF (a OR b) AND c, THEN d"
ODD, ODDER = "a & b & c > d", "a > d"
ALL = f"{RULE}Find: all\nAccept: {NARROW}\nAccept: {WIDE}\n"


@pytest.fixture
def students(course):
    return enrol(course, "Ana Abel", "Ben Bose", "Chi Chen", "Dov Dunn")


def give(student, work, *readings):
    return at_desk(signed_in(student), "post", "hand_in", work, readings="\r\n".join(readings))


def mark(teacher, work, reading, given, comment=""):
    key, problem = fingerprint(read_norm(reading)), work.problems.get()
    return post(teacher, "mark_answers", work, problem.pk, key=key, given=given, comment=comment)


def page(visitor, work, route="answers", **query):
    return get(visitor, route, work, work.problems.get().pk, **query).text


def test_a_file_keeps_prose_with_colons_and_blank_lines_and_is_written_back(course):
    prose = "You may keep:\n(a) a cat; or\n\n(b) these: dogs"
    text = f"normalize: Pets\nProvision: {prose}\nSentences:\nA) it is\n a cat\nb: it stays\n"
    work = set_work(course, problems=text + "Find: ALL readings\nAccept: if a then b")
    content = work.problems.get().content
    assert content["provision"] == prose.replace("\n\n", "\n")
    assert content["sentences"] == {"a": "it is a cat", "b": "it stays"}
    assert read(files.write(work), course).problems[0].content == content


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Normalise: X", "Line 1: Paste the provision"),
        (f"{RULE}Accept: a > d\nAccept: a > z", "Line 10: Reading 2: .*“z”"),
        (f"{RULE}Find: lots", "Line 9: Write “one”"),
        (RULE.replace("d. the", "b. the"), "Two sentences are lettered b"),
        (RULE.replace("Sentences", "Sentenses"), "Did you mean “Sentences”"),
        ("Normalise: X\nFrom: nothing", "Line 2: There is no such match"),
    ],
)
def test_a_fault_is_given_with_its_line(text, fault):
    with pytest.raises(Unreadable, match=fault):
        read(text)


def test_sentences_come_from_a_match_or_from_the_splitter():
    match = shelf.library()["kings-enemies"]
    content = read("Normalise: Treason\nFrom: kings-enemies").problems[0].content
    assert (content["sentences"], content["provision"]) == (match.sentences, match.provision)
    assert len(content["accepted"]) == 1 + len(match.other_readings)
    (cut,) = read("Normalise: X\nProvision: If it rains, then the game is off.").problems
    assert cut.content["sentences"] == {"a": "it rains", "b": "the game is off"}
    assert "cut for you" in cut.note


def test_accepted_readings_earn_at_once_and_others_wait(course, students):
    work, (ana, ben, chi, _) = set_work(course, problems=ALL), students
    assert "That earns 50%" in give(ana, work, "(a > d) & (c & b > d)", NARROW).text
    assert earned(work, ana) == 5
    assert "1 from earlier attempts" in give(ana, work, WIDE).text
    assert earned(work, ana) == 10
    assert "between 50% and 100%" in give(ben, work, NARROW, WIDE, ODD).text
    (cell,) = result(work, ben).cells
    assert (cell.points, cell.waiting) == (5, True)
    assert "Not right" not in give(chi, work, ODD).text
    assert result(work, chi).waiting


def test_neither_listing_everything_nor_probing_pays(course, teacher, students):
    work, ana = set_work(course, problems=ALL), students[0]
    give(ana, work, NARROW, WIDE, ODD, ODDER)
    give(ana, work, NARROW, WIDE)
    keys = [fingerprint(read_norm(each)) for each in (NARROW, ODD, ODDER)]
    post(teacher, "mark_answers", work, work.problems.get().pk, rest=keys, given=0)
    assert GroupMark.objects.count() == 2
    assert (earned(work, ana), result(work, ana).waiting) == (0, 0)
    mark(teacher, work, ODD, 100)
    assert earned(work, ana) == 10


@pytest.mark.parametrize(
    ("readings", "refusal"),
    [([" "], "Keep a reading"), ([NARROW, WIDE], "asks for one"), (["a > z"], "Reading 1:")],
)
def test_what_is_no_answer_uses_no_attempt(course, students, readings, refusal):
    work = set_work(course, "Attempts: 1", RULE)
    assert refusal in give(students[0], work, *readings).text
    assert "0 attempts left" in give(students[0], work, ODD).text
    assert give(students[0], work, WIDE).status_code == 409


def test_a_groups_mark_reaches_later_answers_can_change_and_spares_a_mark_given_alone(
    course, teacher, students
):
    work, (ana, ben, chi, dov) = set_work(course, problems=RULE), students
    give(ana, work, WIDE), give(ben, work, "(c & a > d) & (c & b > d)"), give(dov, work, NARROW)
    post(teacher, "mark_attempt", work, Attempt.objects.get(work__student=ben).pk, given=90)
    assert "Saved" in mark(teacher, work, WIDE, "75%", "Why <b>cats</b>?").text
    assert "Why &lt;b&gt;cats" in give(chi, work, "c > (b V a > d)").text
    assert [earned(work, each) for each in students] == [7.5, 9, 7.5, 0]
    assert "from 2 students" in course.interventions.latest("pk").summary
    mark(teacher, work, WIDE, 20)
    logged = course.interventions.count()
    mark(teacher, work, WIDE, 20)
    assert mark(teacher, work, WIDE, 101).status_code == 422
    assert mark(teacher, work, ODD, 50).status_code == 409
    assert course.interventions.count() == logged
    assert [earned(work, each) for each in students] == [2, 9, 2, 0]
    mark(teacher, work, WIDE, "")
    assert [result(work, each).waiting for each in students] == [1, 0, 1, 1]


def test_an_edit_marks_again_and_keeps_the_groups_marks(course, teacher, students):
    work, (ana, ben, chi, _) = set_work(course, problems=RULE), students
    give(ana, work, WIDE), give(ben, work, ODDER), give(chi, work, NARROW)
    mark(teacher, work, WIDE, 100)
    problem, (new,) = work.problems.get(), read(f"{RULE}Accept: {ODDER}").problems
    assert marking.forecast(problem, new.content) == {"gain": 1, "lose": 0, "wait": 1}
    setting.edit_problem(problem, teacher.person, new)
    marking.mark_attempts(str(problem.pk))
    assert [earned(work, each) for each in (ana, ben, chi)] == [10, 10, 0]
    (new,) = read(RULE.replace("c. the", "e. the")).problems
    setting.edit_problem(work.problems.get(), teacher.person, new)
    marking.mark_attempts(str(problem.pk))
    assert result(work, chi).waiting
    assert "Reading 1: 1 student" in page(teacher, work)


def test_the_class_is_grouped_largest_first_and_projected_without_names(course, teacher, students):
    work, (ana, ben, chi, dov) = set_work(course, problems=RULE), students
    give(ana, work, NARROW), give(ben, work, ODD), give(ben, work, WIDE), give(chi, work, WIDE)
    mark(teacher, work, WIDE, 50, "Ask Chi.")
    text = page(teacher, work)
    assert text.index("Reading 1: 2 students") < text.index("Reading 2: 1 student")
    assert "1 who changed their mind" in text
    pair = {"first": fingerprint(read_norm(WIDE)), "second": fingerprint(read_norm(NARROW))}
    projected = page(teacher, work, "project_answers", **pair)
    assert "Take this case" in projected
    assert not [word for word in ("Abel", "Bose", "Chi", "50%", "Reading 3") if word in projected]

    section, helper = course.sections.create(name="Early"), instructor("Max")
    course.assistants.create(person=helper.person, section=section)
    section.students.add(ana, dov)
    text = page(helper, work)
    assert "1 of 2 students" in text
    assert ("Abel" in text, "Bose" in text, "Reading 2" in text) == (True, False, False)


def test_more_students_cost_no_more_queries(course, teacher, students):
    work, counts = set_work(course, problems=RULE), []
    for batch in (students[:2], students[2:]):
        for student, reading in zip(batch, (WIDE, ODD), strict=True):
            give(student, work, reading)
        with CaptureQueriesContext(connection) as queries:
            page(teacher, work)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_export_erasure_and_a_new_term(course, teacher, students):
    work, (ana, ben, *_) = set_work(course, problems=RULE), students
    give(ana, work, WIDE), give(ben, work, WIDE)
    mark(teacher, work, WIDE, 50, "As Ana Abel said.")
    erasure.erase(ana, teacher.person)
    (exported,) = data_of(ben)["assignments"]["work"][0]["group_marks"]
    assert (exported["given"], exported["comment"]) == (50, "As (erased) said.")
    assert earned(work, ben) == Decimal(5)
    new = new_course(teacher, "Next")
    setting.copy_to(NewTerm(course, new, date.resolution, {}, {}))
    copied = new.assignments.get().problems.get()
    assert (copied.content, copied.group_marks.count()) == (work.problems.get().content, 0)
