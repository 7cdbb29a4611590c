from datetime import timedelta
from io import StringIO

import pytest
import time_machine
from django.core.management import call_command
from django.utils import timezone

from games.actions import courses
from games.engine.refusals import Illegal
from games.models import Invitation, Person
from tests.courses import signed_in
from tests.tables import Visitor

PASSWORD = "modus tollens"
ACCOUNT = {"name": "Una", "username": "Una", "password1": PASSWORD, "password2": PASSWORD}


def test_the_first_link_lasts_until_there_is_an_instructor(stranger):
    first = courses.first_invitation()
    assert stranger.get("invitation", first.token).status_code == 200
    assert stranger.post("invitation", first.token, name="Una").status_code == 200
    assert courses.first_invitation() == first
    stranger.post("invitation", first.token, **ACCOUNT)
    assert stranger.get("courses").status_code == 200
    assert courses.first_invitation() is None
    assert Visitor().get("invitation", first.token).status_code == 404


def test_an_account_is_promoted(stranger):
    stranger.post("sign_up", **ACCOUNT)
    assert stranger.get("courses").status_code == 403
    stranger.post("invitation", courses.invite(None).token)
    assert Person.objects.get().is_instructor


@pytest.mark.second_pass
def test_of_two_who_accept_at_once_one_is_refused(db):
    invitation = courses.invite(None)
    courses.accept(invitation, Person(name="Una", username="una"))
    with pytest.raises(Illegal):
        courses.accept(invitation, Person(name="Vic", username="vic"))
    assert Person.objects.count() == 1


def test_a_link_expires(stranger):
    invitation = courses.invite(None)
    with time_machine.travel(timezone.now() + timedelta(days=7, minutes=1)):
        assert stranger.post("invitation", invitation.token, **ACCOUNT).status_code == 404
        assert courses.first_invitation() != invitation


def test_a_students_code_never_becomes_an_instructors(students):
    signed_in(students[0]).post("invitation", courses.invite(None).token, **ACCOUNT)
    assert not Person.objects.get(username="una").is_student


def test_a_co_instructor_comes_and_goes_but_the_last_stays(teacher, other_teacher, course):
    teacher.post("invite_co_instructor", course.pk)
    token = Invitation.objects.get().token
    teacher.post("invitation", token)
    other_teacher.post("invitation", token)
    assert other_teacher.get("students", course.pk).status_code == 200
    other_teacher.post("invite_co_instructor", course.pk)
    teacher.post("remove_instructor", course.pk, other_teacher.person.pk)
    assert not Invitation.usable().exists()
    teacher.post("remove_instructor", course.pk, teacher.person.pk)
    assert list(course.instructors.all()) == [teacher.person]


def test_only_its_sender_withdraws_a_link(teacher, other_teacher):
    teacher.post("invite_instructor")
    invitation = Invitation.objects.get()
    assert invitation.token in teacher.get("courses").text
    assert other_teacher.post("withdraw_invitation", invitation.pk).status_code == 403
    teacher.post("withdraw_invitation", invitation.pk)
    assert not Invitation.objects.exists()


def test_a_forgotten_password_is_changed_on_the_server(teacher, stranger, monkeypatch):
    monkeypatch.setattr("getpass.getpass", lambda prompt: PASSWORD)
    call_command("changepassword", "ida", stdout=StringIO())
    assert stranger.post("sign_in", username="Ida", password=PASSWORD).url == "/courses/"
