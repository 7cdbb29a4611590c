import pytest

from games.models import Student
from plainlang import access, shelf
from plainlang.models import AuthoredMatch
from tests.courses import enrol, instructor, new_course, signed_in
from tests.plainlang.samples import FORM


@pytest.fixture
def author(db):
    return instructor("Ida")


def test_a_shared_match_reaches_its_course_alone(author, outsider):
    course, colleague = new_course(author), instructor("Max")
    course.instructors.add(colleague.person)
    student, dropped = map(signed_in, enrol(course, "Ana", "Ben"))
    Student.objects.filter(person=dropped.person).update(dropped=True)
    author.post("plainlang:new_match", **FORM | {"visibility": f"course-{course.pk}"})
    entry = shelf.entry(AuthoredMatch.objects.get().key)
    for visitor, picks, sees in (
        (colleague, True, True),
        (student, True, False),
        (dropped, False, False),
        (outsider, False, False),
    ):
        assert access.may_pick(visitor.person, entry) == picks
        assert (entry in shelf.entries(visitor.person)) == picks
        assert access.may_see_norm(visitor.person, entry) == sees
    assert colleague.get("plainlang:edit_match", entry.key).status_code == 403
    form = author.get("plainlang:edit_match", entry.key).context["form"]
    assert form.initial["visibility"] == f"course-{course.pk}"
    author.post("plainlang:edit_match", entry.key, **FORM | {"visibility": "private"})
    assert not access.may_pick(student.person, shelf.entry(entry.key))


def test_only_an_instructor_shares_with_a_course(author, outsider):
    fields = FORM | {"visibility": f"course-{new_course(author).pk}"}
    assert "valid choice" in outsider.post("plainlang:new_match", **fields).text
    assert not AuthoredMatch.objects.exists()
