import pytest
from django.contrib.auth import get_user
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from games.courses.duplicate_names import hints
from games.lib.form_tokens import new_token
from games.models import Course, Person, Student
from tests.courses import enrol, new_course, new_hour, record_game, signed_in
from tests.tables import Visitor, fresh, lobby

PASSWORD = "modus tollens"
ACCOUNT = {"name": "Oz", "username": "oz", "password1": PASSWORD, "password2": PASSWORD}


def who(visitor):
    return get_user(visitor.client).pk


@pytest.mark.parametrize(
    "typed",
    [
        str.lower,
        lambda code: f" {code[:4]}–{code[4:8]}\xa0{code[8:]} ",
        lambda code: f"http://moot.example/enter/{code}/",
    ],
)
def test_one_box_takes_every_code(typed, course, students, ana, stranger):
    codes = {"room": lobby(ana).code, "join_course": course.code, "enter": students[0].code}
    for route, code in codes.items():
        assert stranger.get("home", code=typed(code)).url == reverse(route, args=[code])


def test_a_wrong_code_is_named_by_its_length(stranger):
    for length, kind in ((6, "room"), (8, "class"), (12, "student")):
        assert f"No {kind} has this code" in stranger.get("home", code="B" * length).text


def test_a_personal_link_signs_in_only_when_confirmed(course, students, stranger):
    ana = students[0]
    assert "Continue as <bdi>Ana Abe" in stranger.get("enter", ana.code).text
    assert who(stranger) is None
    assert not course.students.exclude(claimed_at=None).exists()
    assert stranger.post("enter", ana.code).url == reverse("classroom", args=[course.pk])
    assert who(stranger) == ana.person_id
    assert course.students.exclude(claimed_at=None).get(claimed_by_name=False) == ana


def test_a_name_goes_to_the_first_who_claims_it(course, students, stranger, outsider):
    ana, ben = students[:2]
    token = new_token()
    stranger.post("claim_name", course.code, ana.pk, token=token)
    assert f"-{ana.code[8:]}<" in stranger.get("my_code", course.pk).text
    outsider.post("claim_name", course.code, ana.pk)
    assert who(outsider) == outsider.person.pk
    assert "Ana Abe" not in outsider.get("join_course", course.code).text
    retry = Visitor()
    retry.post("claim_name", course.code, ana.pk, token=token)
    assert who(retry) == ana.person_id
    stranger.post("claim_name", course.code, ben.pk)
    assert course.students.exclude(claimed_at=None).get(claimed_by_name=True) == ana


@pytest.mark.parametrize("closed", [{"open_to_claims": False}, {"archived": True}])
def test_a_closed_course_shows_and_gives_no_name(closed, course, students, stranger):
    Course.objects.update(**closed)
    assert "Ana" not in stranger.get("join_course", course.code).text
    assert stranger.get("claim_name", course.code, students[0].pk).status_code == 302
    stranger.post("claim_name", course.code, students[0].pk)
    assert who(stranger) is None


def test_a_class_code_claims_nobody_in_another_course(teacher, students, stranger):
    torts = new_course(teacher, "Torts")
    assert stranger.post("claim_name", torts.code, students[0].pk).status_code == 404


def test_a_reset_takes_everything_back(teacher, course, students, stranger, outsider):
    ana = students[0]
    stranger.post("claim_name", course.code, ana.pk)
    stranger.post("sign_up", **ACCOUNT, email="oz@example.org")
    assert who(stranger) == ana.person_id
    teacher.post("reset_student", course.pk, ana.pk)
    assert who(stranger) is None
    assert stranger.post("sign_in", username="oz", password=PASSWORD).status_code == 200
    assert stranger.post("enter", ana.code).status_code == 404
    person = Person.objects.get(student=ana)
    assert (person.name, person.username, person.email) == ("Ana Abe", None, "")
    outsider.post("claim_name", course.code, ana.pk)
    assert who(outsider) == ana.person_id


def test_a_guest_brings_their_games_but_a_student_leaves_theirs(course, students, outsider):
    ana, ben, chi = students[:3]
    Visitor().post("sign_up", **ACCOUNT)
    casual = lobby(outsider)
    graded = record_game(new_hour(course), {ana: "won", chi: "lost"}).room
    outsider.post("enter", ana.code)
    assert "signs out <bdi>Ana Abe" in outsider.get("enter", ben.code).text
    outsider.post("enter", ben.code)
    signed_in(ana).post("sign_in", username="oz", password=PASSWORD)
    assert {seat.room for seat in ana.person.seats.all()} == {casual, graded}
    assert fresh(casual).host == ana.person
    assert ana.code not in outsider.get("my_code", course.pk).text


def test_an_instructor_is_warned_off_a_slip(teacher, students):
    assert "signs you out as the instructor" in teacher.get("enter", students[0].code).text


def test_a_nickname_leaves_the_class_list_alone(students):
    signed_in(students[0]).post("home", name="Ben Bell", game="validity")
    assert Student.objects.get(person__seats__name="Ben Bell").name == "Ana Abe"


def test_two_courses_are_one_tap_apart_only_for_their_owner(teacher, course, students):
    ana = students[0]
    torts = new_course(teacher, "Torts")
    also_ana, zed = enrol(torts, "Ana Abe", "Zed Zorn")
    phone = signed_in(ana)
    phone.post("enter", also_ana.code, same_person="on")
    assert ana.code in phone.get("my_code", torts.pk).text
    phone.post("claim_name", course.code, students[1].pk)
    assert who(phone) == also_ana.person_id
    phone.post("enter", ana.code)
    assert also_ana.code in phone.get("my_code", course.pk).text
    phone.post("enter", zed.code)
    assert ana.code not in phone.get("my_code", torts.pk).text


@given(st.lists(st.text("0123456789", max_size=9), min_size=2, max_size=5))
def test_namesakes_are_told_apart_by_at_most_half_an_id(ids):
    twins = [Student(pk=n, first_name="Wei", student_id=each) for n, each in enumerate(ids)]
    found = hints([*twins, Student(pk=9, first_name="Ana")])
    assert len(set(found.values())) == len(found) == len(twins)
    for twin in twins:
        if found[twin.pk].startswith("ID"):
            assert 2 * len(found[twin.pk].split()[-1]) <= len(twin.student_id)
