"""Whatever is imported and corrected, a grade reaches its own student or nobody."""

import random

import pytest

from games.actions import erasure
from tests.gradebooks import (
    SYSTEMS,
    accounts,
    downloaded_grades,
    edit,
    fill,
    filled_grades,
    gradebook,
    import_list,
    rows_of,
    swap,
)

GRADES = {"A": "95.00", "F": "50.00", "B": "85.00", "C": "75.00", "D": "65.00"}
NAMES = ("Wei Zhang", "Wei Zhang", "Ana Abe", "Ben Abe", "Chi Cole")


@pytest.fixture
def people():
    return accounts(*NAMES)


def enrolled(teacher, course, people, *systems):
    """In the order of `people`, with the letters of `GRADES`."""
    for system in systems:
        import_list(teacher, course, gradebook(system, people))
    students = list(course.students.order_by("pk"))
    for student, letter in zip(students, GRADES, strict=True):
        student.letter_override = letter
        student.save()
    return students


def exports(teacher, course, people):
    for system in SYSTEMS:
        yield downloaded_grades(teacher, course, system, people)
        yield filled_grades(teacher, course, system, people)


def grades(people):
    return dict(zip(people, GRADES.values(), strict=True))


@pytest.mark.parametrize("source", ["canvas", "blackboard", "brightspace"])
def test_namesakes_whose_ids_are_swapped_swap_their_rows(teacher, course, people, source):
    first, second, *_ = enrolled(teacher, course, people, source, "moodle")
    swap(teacher, first, second)
    assert (first.student_id, first.username, first.email) == ("002451", "s2", "s2@example.edu")
    expected = grades([people[1], people[0], *people[2:]])
    assert list(exports(teacher, course, people)) == [expected] * 8

    erasure.erase(first, teacher.person)
    del expected[people[1]]
    assert list(exports(teacher, course, people)) == [expected] * 8


def test_ids_that_were_swapped_in_version_0_1_0(teacher, course, people):
    students = enrolled(teacher, course, people, "canvas")
    for student, number in zip(students, ["002451", "001451"], strict=False):
        cells = {key: cell for key, cell in student.list_cells.items() if "listed" not in key}
        course.students.filter(pk=student.pk).update(student_id=number, list_cells=cells)
    expected = grades([people[1], people[0], *people[2:]])
    assert list(exports(teacher, course, people)) == [expected] * 8
    rows = rows_of(teacher.get("grade_file", course.pk, system="canvas"))
    assert ["Zhang, Wei", "702", "002451", "s2", "A", "95.00"] in rows


def test_a_new_id_does_not_go_out_under_canvas_old_number(teacher, course, people):
    ana = enrolled(teacher, course, people, "canvas")[2]
    edit(teacher, ana, student_id="009", first_name="Anna")
    rows = rows_of(teacher.get("grade_file", course.pk, system="canvas"))
    assert ["Abe, Anna", "", "009", "s3", "", "85.00"] in rows
    assert "preview: <bdi>Anna Abe" in teacher.get("grade_file", course.pk).text


@pytest.mark.parametrize(
    ("field", "what"), [("student_id", "ID"), ("username", "username"), ("first_name", "name")]
)
def test_details_of_two_people_get_no_grade_until_put_right(teacher, course, people, field, what):
    ana, ben = enrolled(teacher, course, people, "canvas")[2:4]
    swap(teacher, ana, ben, field)
    others = {each: grade for each, grade in grades(people).items() if each.last_name != "Abe"}
    assert list(exports(teacher, course, people)) == [others] * 8
    reason = f"gave their {what} to Ben Abe (004451)"
    assert reason in teacher.get("grade_file", course.pk).text
    assert reason in fill(teacher, course, gradebook("moodle", people)).text

    swap(teacher, ana, ben, field)
    assert list(exports(teacher, course, people)) == [grades(people)] * 8


def test_half_a_swap_leaves_out_the_student_who_lost_their_row(teacher, course, people):
    first, second, *_ = enrolled(teacher, course, people, "canvas")
    edit(teacher, first, student_id="")
    edit(teacher, second, student_id="001451")
    for received in exports(teacher, course, people):
        assert (received[people[0]], received.get(people[1])) == ("50.00", None)
    assert "username belongs to Wei Zhang (001451)" in teacher.get("grade_file", course.pk).text


def test_a_key_that_two_students_share_is_not_sent(teacher, course):
    import_list(teacher, course, "Name,Username,ID\nAna Abe,abe,1\nBen Abe,abe,2\nChi Cole,cole,3")
    rows = rows_of(teacher.get("grade_file", course.pk, system="blackboard"))
    assert [row[2] for row in rows] == ["Username", "cole"]
    assert "same “Username”" in teacher.get("grade_file", course.pk).text


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"first_name": "Dee", "student_id": "005451"}, "Row 6 has their details, but is Chi Cole"),
        ({"first_name": "Ana", "student_id": "003451", "username": "s4"}, "row 4 and row 5"),
    ],
)
def test_a_mistyped_key_fills_no_strangers_row(teacher, course, people, typed, reason):
    teacher.post("add_student", course.pk, **typed)
    course.students.update(letter_override="A")
    assert filled_grades(teacher, course, "blackboard", people) == {}
    assert reason in fill(teacher, course, gradebook("blackboard", people)).text


def test_a_dropped_students_row_is_not_their_namesakes(teacher, course, people):
    teacher.post("add_student", course.pk, first_name="Wei", last_name="Zhang")
    teacher.post("add_student", course.pk, first_name="Wei", last_name="Zhang", student_id="001451")
    course.students.update(letter_override="A")
    course.students.exclude(student_id="").update(dropped=True)
    assert filled_grades(teacher, course, "moodle", people[:1]) == {}


@pytest.mark.parametrize("seed", range(4))
def test_imports_and_edits_in_any_order(teacher, course, people, seed):
    chance = random.Random(seed)
    students = enrolled(teacher, course, people, "blackboard", *chance.sample(SYSTEMS, 2))
    import_list(teacher, course, gradebook("moodle", people))
    whose = dict(zip(students, people, strict=True))

    def import_again(step):
        listed = chance.sample(people, chance.randint(3, len(people)))
        import_list(teacher, course, gradebook(chance.choice(SYSTEMS), listed))

    def follow_the_registrar(step):
        student = chance.choice(students[2:])
        field = chance.choice(["student_id", "username", "email", "first_name", "last_name"])
        value = {"email": f"new{step}@example.edu", "student_id": f"0{step}9"}.get(field)
        setattr(whose[student], field, value or f"New{'x' * step}")
        assert edit(teacher, student, **{field: getattr(whose[student], field)})

    def tell_the_namesakes_apart(step):
        first, second = chance.sample(students[:2], 2)
        swap(teacher, first, second)
        whose[first], whose[second] = whose[second], whose[first]

    def mix_up_and_put_right(step):
        pair = chance.choice(students[2:]), chance.choice(students[:2])
        field = chance.choice(["student_id", "username", "email"])
        for each in SYSTEMS:
            import_list(teacher, course, gradebook(each, people))
        swap(teacher, *pair, field)
        assert_own_grades(but=pair)
        if chance.random() < 0.5:
            swap(teacher, *pair, field)
        else:
            for each in chance.sample(SYSTEMS, len(SYSTEMS)):
                import_list(teacher, course, gradebook(each, people))

    def assert_own_grades(but=()):
        own = {whose[each]: GRADES[each.letter_override] for each in students if each not in but}
        assert list(exports(teacher, course, people)) == [own] * 8
        assert course.students.count() == len(people)

    steps = [import_again, follow_the_registrar, tell_the_namesakes_apart, mix_up_and_put_right]
    for step in range(1, 6):
        chance.choices(steps, [2, 4, 2, 1])[0](step)
        assert_own_grades()
