"""Who a launch signs in as, and in what role."""

import pytest
from django.urls import reverse

from games import access
from games.actions import claims, courses, erasure, students
from games.courses.student_export import data_of
from games.lib.form_tokens import new_token
from games.limits import quotas
from games.lti import people
from games.lti.models import Account, Context, Member
from games.models import Course, Person, Student
from tests.courses import new_course
from tests.games.lti.conftest import COURSE
from tests.tables import Visitor

LIS = "http://purl.imsglobal.org/vocab/lis/v2/"
TEST_USER = "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"
PASSWORD = "modus tollens 9"


@pytest.fixture
def come(system, launch):
    """Enrols someone and launches. The visitor has the `page`, and is signed in as `person`."""

    def come(user, name, role="Learner", visitor=None, course=COURSE, **details):
        system.enrol(course, user, name, role, **details)
        visitor = visitor or Visitor()
        visitor.page = launch(visitor, user, course, follow=True)
        visitor.person = signed_in(visitor)
        return visitor

    return come


def signed_in(visitor):
    return Person.objects.filter(pk=visitor.client.session.get("_auth_user_id")).first()


def answer(teacher, course, subject, line):
    member = Member.objects.get(subject=subject)
    return teacher.post("lti:settle", course.pk, member.pk, line=line)


@pytest.mark.parametrize(
    ("roles", "role"),
    [
        ([f"{LIS}membership#Instructor", f"{LIS}membership#Learner"], "instructor"),
        (["Instructor", f"{LIS}membership/Instructor#TeachingAssistant"], "assistant"),
        ([f"{LIS}membership/Instructor#Grader"], "assistant"),
        ([f"{LIS}institution/person#Instructor", f"{LIS}membership#Learner"], "learner"),
        ([f"{LIS}membership/Learner#Instructor"], "learner"),
        (["urn:lti:role:ims/lis/Learner"], "learner"),
        ([f"{LIS}system/person#Administrator", f"{LIS}institution/person#Student"], "other"),
        ([f"{LIS}membership#Mentor"], "other"),
        ([f"{LIS}membership#Learner", TEST_USER], "other"),
        (["https://else.example/membership#Instructor", 7], "other"),
    ],
)
def test_only_roles_in_the_course_count(roles, role):
    assert people.role_of(roles) == role


def test_a_student_is_matched_by_platform_id_then_student_id(come, linked, course):
    line = students.enrol(course, "Robert", "Abe", student_id="0071")
    assert come("u1", "Bob Abe", student_id="71").person == line.person
    assert come("u1", "New Name", student_id="9").person == line.person
    # A line that the platform gives to another ID is another person's.
    assert come("u2", "Robert Abe", student_id="72").person.student.student_id == "72"
    assert course.students.filter(claimed_at__isnull=False).count() == 2


def test_what_raises_a_doubt(linked, course):
    students.enrol(course, "Ana", "Abe", student_id="1")
    students.enrol(course, "Benjamin", "Bell", username="bb7")
    held = students.enrol(course, "Chi", "Cole", student_id="3")
    linked.members.create(subject="chi", role="learner", student=held)
    for details in [
        ("", "ANA", "Abé"),
        ("9", "Ana", "Abe"),
        ("1", "Benjamin", "Bell"),
        ("3", "Chi", "Cole"),
        ("", "Ben", "Bell"),
        ("9", "Other", "Name", "bb7@school.example"),
        ("",),
    ]:
        found = people.Matcher(course, linked).match("new", *details)
        assert found.doubt, details
        assert not found.student
    for details in [("9", "Amy", "Abe"), ("", "Dee", "Bell")]:
        assert people.Matcher(course, linked).match("new", *details) == people.Match()


def test_the_instructor_settles_a_doubt_and_can_undo_it(come, linked, course, teacher):
    first, second = (students.enrol(course, "Ana", "Abe", student_id=n) for n in "12")
    ana = come("ana", "Ana Abe")
    assert ana.person is None
    assert "confirm who you are" in ana.page.text
    assert "say who they are" in come("ida", "Ida Ide", "Instructor").page.text
    asked = teacher.get("lti:matches", course.pk).text
    assert asked.count("This is <bdi>Ana Abe") == 2
    answer(teacher, course, "ana", first.pk)
    ana.client.get(ana.page.request["PATH_INFO"])
    assert signed_in(ana) == first.person

    answer(teacher, course, "ana", "undo")
    assert ana.get("classroom", course.pk).status_code == 403
    assert ana.get("enter", first.code).status_code == 404
    assert come("ana", "Ana Abe", student_id="1").person is None
    answer(teacher, course, "ana", "new")
    made = come("ana", "Ana Abe").person.student
    assert made.student_id == ""
    assert made not in (first, second)
    answer(teacher, course, "ana", "undo")
    answer(teacher, course, "ana", second.pk)
    assert come("ana", "Ana Abe").person == second.person
    assert set(course.students.filter(dropped=False)) == {first, second}


def test_a_line_given_to_another_is_taken_from_its_holder(come, linked, course, teacher):
    old = come("old", "Ana Abe", student_id="1")
    assert come("new", "Ana Abe", student_id="1").person is None
    answer(teacher, course, "new", old.person.student.pk)
    assert come("new", "Ana Abe").person == old.person
    assert old.get("classroom", course.pk).status_code == 403
    assert [member.subject for member, *_ in people.doubts(course)] == ["old"]
    answer(teacher, course, "old", "dismiss")
    assert not people.doubts(course)


def test_an_instructor_makes_the_course_that_a_student_was_early_for(come):
    ana = come("ana", "Ana Abe")
    assert ana.page.status_code == 200
    assert "a little early" in ana.page.text
    assert "a little early" in come("tam", "Tam Tao", "Assistant").page.text
    ida = come("ida", "Ida Ide", "Instructor")
    assert 'value="Logic and Law"' in ida.page.text
    for _ in range(2):
        ida.client.post(ida.page.request["PATH_INFO"], {"name": "Logic", "time_zone": "UTC"})
    course = Course.objects.get()
    assert access.teaches(ida.person, course.pk)
    ana.client.get(ana.page.request["PATH_INFO"])
    assert signed_in(ana).student.course == course


def test_an_account_is_connected_only_by_its_password(come, course, teacher):
    owner = teacher.person
    owner.set_password(PASSWORD)
    owner.save()
    line = students.enrol(course, "Ana", "Abe", student_id="1")
    browser = come("ida", "Ida Ide", "Instructor", Visitor(person=owner))
    set_up = browser.page.request["PATH_INFO"]
    assert browser.person != owner
    browser.client.post(set_up, {"course": course.pk})
    browser.post("lti:connect_account", username=owner.username, password="wrong")
    assert Context.objects.get().course is None
    assert Account.objects.get().person != owner
    # Being signed in is not enough without a launch in this browser.
    elsewhere = Visitor(person=browser.person)
    proof = {"username": owner.username, "password": PASSWORD}
    assert elsewhere.post("lti:connect_account", **proof).status_code == 403

    browser.post("lti:connect_account", **proof)
    browser.client.post(set_up, {"course": course.pk})
    assert come("ida", "Ida Ide", "Instructor").person == owner
    assert come("ana", "Ana Abe", student_id="1").person == line.person
    assert not Person.objects.filter(pk=browser.person.pk).exists()
    # The course was theirs before the platform came.
    come("ida", "Ida Ide", "Mentor")
    assert access.teaches(owner, course.pk)
    assert Person.objects.get(pk=owner.pk).is_instructor


def test_connecting_late_moves_a_place_and_disconnecting_takes_it_back(come, linked, course):
    owner = Person(name="Ida", username="mine")
    owner.set_password(PASSWORD)
    owner.save()
    ida = come("ida", "Ida Ide", "Instructor")
    assert "connect it</a>" in ida.page.text
    ida.post("lti:connect_account", username="mine", password=PASSWORD)
    assert access.teaches(owner, course.pk)
    assert signed_in(ida).is_instructor
    ida.post("lti:connect_account", disconnect="")
    owner.refresh_from_db()
    assert not (access.teaches(owner, course.pk))
    assert not (owner.is_instructor)
    assert not (Account.objects.all())


def test_roles_follow_the_platform_up_and_down(come, linked, course):
    line = come("sam", "Sam Soto").person.student
    staff = come("sam", "Sam Soto", "Assistant").person
    assert access.assists(staff, course.pk)
    assert not staff.is_instructor
    assert Student.objects.get().dropped
    assert come("sam", "Sam Soto", "Instructor").person.is_instructor
    assert access.teaches(staff, course.pk)
    assert not access.assists(staff, course.pk)
    assert not come("sam", "Sam Soto", "Assistant").person.is_instructor
    assert not access.staff_of(staff, course).instructs
    assert come("sam", "Sam Soto").person == line.person
    assert access.staff_of(staff, course) is None
    assert not Student.objects.get().dropped


def test_a_place_given_by_invitation_outlasts_the_platforms(come, linked, course, teacher):
    sam = come("sam", "Sam Soto", "Instructor").person
    courses.remove_instructor(course, sam)
    section = course.sections.create(name="Monday")
    courses.accept(courses.invite_assistant(teacher.person, course, section), sam)
    come("sam", "Sam Soto", "Assistant")
    assert access.staff_of(sam, course).sections == {section.pk}
    courses.accept(courses.invite(teacher.person, course), Person.objects.get(pk=sam.pk))
    come("sam", "Sam Soto", "Mentor")
    assert access.teaches(sam, course.pk)
    assert Person.objects.get(pk=sam.pk).is_instructor


def test_observers_and_test_students_get_no_line(come, linked, course):
    for user, roles in (("mum", "Mentor"), ("test", ["Learner", TEST_USER])):
        visitor = come(user, "Some One", roles)
        assert visitor.page.status_code == 403
        assert visitor.person is None
    assert not course.students.exists()


def test_one_person_sees_both_courses_and_the_next_sees_neither(come, linked, system, teacher):
    other = new_course(teacher, "Torts")
    system.course("torts", "Torts")
    linked.deployment.contexts.create(identifier="torts", course=other)
    first = come("ana", "Ana Abe").person.student
    phone = come("ana", "Ana Abe", course="torts")
    assert reverse("enter", args=[first.code]) in phone.get("my_code", other.pk).text
    come("ben", "Ben Bell", visitor=phone, course="torts")
    assert "Switch to" not in phone.get("my_code", other.pk).text
    students.enrol(other, "Chi", "Cole")
    assert come("chi", "Chi Cole", visitor=phone, course="torts").person is None
    waiting = phone.page.request["PATH_INFO"]
    phone.post("enter", first.code)
    assert phone.client.get(waiting).status_code == 403


@pytest.mark.second_pass
def test_dropped_reset_and_erased_students_and_archived_courses(come, linked, course, teacher):
    line = come("ana", "Ana Abe", student_id="1", email="a@school.example").person.student
    (kept,) = data_of(line)["learning_systems"]
    assert (kept["subject"], kept["email"]) == ("ana", "a@school.example")
    claims.reset(line, teacher.person, new_token())
    assert come("ana", "Ana Abe").person == line.person
    claims.set_dropped(line, True)
    dropped = come("ana", "Ana Abe")
    assert dropped.person is None
    assert "put you back" in dropped.page.text
    erasure.erase(line, teacher.person)
    assert not Member.objects.exists()
    fresh = come("ana", "Ana Abe").person
    courses.set_archived(course, True)
    assert come("ana", "Ana Abe").person == fresh
    assert "archived" in come("ben", "Ben Bell").page.text
    assert course.students.count() == 1


def test_a_class_spends_nothing_of_its_address(come, linked, monkeypatch):
    tight = {"things": "sign-ins", "person": "5/hour", "address": "1/hour", "site": "1/day"}
    for name in ("SESSIONS", "PEOPLE"):
        monkeypatch.setattr(quotas, name, quotas.Quota(**tight))
    for n in range(3):
        assert come(f"u{n}", f"Student N{n}", student_id=str(n + 1)).page.status_code == 200
