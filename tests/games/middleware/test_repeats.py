"""A form counts once: after a double tap, a lost answer, or two sendings at once."""

from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from datetime import timedelta
from threading import Barrier

import pytest
import time_machine
from django.contrib.auth import base_user
from django.db import OperationalError, connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from games.actions import courses, sweeps
from games.db import availability
from games.lib.form_tokens import new_token
from games.middleware import repeats
from games.models import FormReceipt, Invitation, Person, Student
from tests.courses import enrol, instructor
from tests.games.courses.test_invitations import ACCOUNT
from tests.games.courses.test_planning_an_hour import PLAN
from tests.tables import Visitor


def twin(visitor):
    """The same browser, as it is now. It will not hear what the other is told."""
    other = Visitor()
    other.client.cookies = deepcopy(visitor.client.cookies)
    return other


def signed_in_as(visitor):
    return visitor.get("home").wsgi_request.user


def at_once(*sendings):
    barrier = Barrier(len(sendings))

    def send(sending):
        barrier.wait(10)
        try:
            return sending()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(sendings)) as pool:
        return list(pool.map(send, sendings))


def test_a_form_counts_once_unless_it_is_changed_or_shown_afresh(teacher, course):
    form = PLAN | {"token": new_token()}
    assert len({teacher.post("new_hour", course.pk, **form).url for _ in "12"}) == 1
    teacher.post("new_hour", course.pk, **form | {"title": "Another"})
    teacher.post("new_hour", course.pk, **PLAN)
    titles = course.hours.order_by("pk").values_list("title", flat=True)
    assert list(titles) == ["Reductio", "Another", "Reductio"]


def test_a_changed_form_is_new_to_what_stores_its_own_token(teacher, course):
    [student], token = enrol(course, "Ana"), new_token()
    for percent in (150, 150, 200):
        form = {"time_percent": percent, "reason": "A letter", "token": token}
        teacher.post("set_extra_time", course.pk, student.pk, **form)
    assert (Student.objects.get().time_percent, course.interventions.count()) == (200, 2)


def test_with_no_script_the_csrf_field_is_the_token_but_the_bare_cookie_is_none(teacher):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(teacher.person)
    field = str(browser.get(reverse("courses")).context["csrf_token"])
    for token, total in ((field, 1), (browser.cookies["moothall_csrf"].value, 3)):
        for _ in "12":
            browser.post(reverse("invite_instructor"), {"csrfmiddlewaretoken": token})
        assert Invitation.objects.count() == total


@pytest.mark.parametrize("lost", [True, False])
def test_a_repeat_shows_the_first_message_once(teacher, course, lost):
    form = {"first_name": "Ana", "last_name": "Abe", "token": new_token()}
    (twin(teacher) if lost else teacher).post("add_student", course.pk, **form)
    page = teacher.client.get(teacher.post("add_student", course.pk, **form).url)
    assert page.text.count("Ana Abe is on the list.") == 1


def test_a_refused_form_can_be_sent_again(teacher, course):
    token = new_token()
    for archived in (True, False):
        courses.set_archived(course, archived)
        teacher.post("invite_co_instructor", course.pk, token=token)
        assert Invitation.objects.exists() != archived


def test_nobody_else_is_given_the_answer(teacher, course, outsider):
    form = PLAN | {"token": new_token()}
    teacher.post("new_hour", course.pk, **form)
    assert outsider.post("new_hour", course.pk, **form).status_code == 403


@pytest.mark.parametrize("guest", [None, "Una"])
@pytest.mark.parametrize("route", ["invitation", "sign_up"])
def test_a_sign_up_whose_answer_was_lost_signs_in_when_sent_again(db, route, guest):
    arguments = [courses.invite(None).token] if route == "invitation" else []
    una, form = Visitor(guest), ACCOUNT | {"token": new_token()}
    una.get(route, *arguments)
    first, second = (each.post(route, *arguments, **form) for each in (twin(una), una))
    assert first.url == second.url == una.post(route, *arguments, **form).url
    assert first.cookies["moothall_known"].output() == second.cookies["moothall_known"].output()
    assert signed_in_as(una) == Person.objects.get(username="una") == Person.objects.get()


@pytest.mark.parametrize("obstacle", ["another browser", "signed out", "too late"])
def test_a_repeat_is_no_other_way_to_sign_in(stranger, obstacle):
    form = ACCOUNT | {"token": new_token()}
    stranger.get("sign_up")
    later = Visitor() if obstacle == "another browser" else twin(stranger)
    later.get("sign_up")
    stranger.post("sign_up", **form)
    if obstacle == "signed out":
        stranger.post("sign_out")
    with time_machine.travel(timezone.now() + repeats.SIGNS_IN_FOR * (obstacle == "too late")):
        assert "This username is taken" in later.post("sign_up", **form).text
    assert signed_in_as(later).is_anonymous


def test_going_back_to_a_used_invitation_leads_its_instructor_on(stranger):
    token = courses.invite(None).token
    stranger.post("invitation", token, **ACCOUNT)
    assert stranger.get("invitation", token).url == reverse("courses")


@pytest.mark.second_pass
def test_two_sendings_at_once_plan_one_hour(transactional_db, teacher, course):
    form, tabs = PLAN | {"token": new_token()}, [twin(teacher) for _ in range(4)]
    answers = at_once(*(lambda tab=tab: tab.post("new_hour", course.pk, **form) for tab in tabs))
    assert len({each.url for each in answers}) == course.hours.count() == 1


@pytest.mark.second_pass
def test_two_sign_ups_at_once_make_one_account_and_hash_under_no_lock(
    transactional_db, stranger, monkeypatch
):
    hashed, locked = base_user.make_password, []

    def watched(password):
        locked.append(connection.in_atomic_block)
        return hashed(password)

    monkeypatch.setattr(base_user, "make_password", watched)
    link, form = courses.invite(None).token, ACCOUNT | {"token": new_token()}
    stranger.get("invitation", link)
    tabs = [twin(stranger), twin(stranger)]
    answers = at_once(*(lambda tab=tab: tab.post("invitation", link, **form) for tab in tabs))
    assert {each.url for each in answers} == {reverse("courses")}
    assert {signed_in_as(tab) for tab in tabs} == {Person.objects.get()}
    assert set(locked) == {False}


@pytest.mark.second_pass
def test_two_tabs_that_first_act_at_once_are_one_guest(transactional_db, stranger):
    stranger.get("home")
    one, other = twin(stranger), twin(stranger)
    at_once(
        lambda: one.post("home", name="Ana", game="validity"),
        lambda: other.post("learn", "plainlang"),
    )
    assert signed_in_as(one) == signed_in_as(other) == Person.objects.get(name="Ana")
    assert Person.objects.get().seats.count() == 2


def test_work_whose_receipt_cannot_be_stored_is_undone(teacher, course, monkeypatch):
    def full(execute, sql, *rest):
        if sql.startswith('INSERT INTO "games_formreceipt"'):
            raise OperationalError("database or disk is full")
        return execute(sql, *rest)

    monkeypatch.setattr(availability, "note_fault", lambda: None)
    form = {"first_name": "Ana", "token": new_token()}
    with connection.execute_wrapper(full):
        assert teacher.post("add_student", course.pk, **form).status_code == 503
    assert "Ana" not in teacher.get("students", course.pk).text
    assert not course.students.exists()
    teacher.post("add_student", course.pk, **form)
    assert course.students.count() == 1


def test_receipts_keep_no_erased_name_and_last_a_day(teacher, course):
    teacher.post("add_student", course.pk, first_name="Zebedee")
    assert "Zebedee" in str(list(FormReceipt.objects.values()))
    Student.objects.get().delete()
    assert "Zebedee" not in str(list(FormReceipt.objects.values()))
    for hours, left in ((23, 1), (25, 0)):
        with time_machine.travel(timezone.now() + timedelta(hours=hours)):
            sweeps.sweep()
        assert FormReceipt.objects.count() == left


def test_a_page_left_open_does_not_act_for_the_next_to_sign_in(teacher):
    other = instructor("Jo")
    assert other.post("invite_instructor", page_owner=teacher.person.pk).status_code == 403
    assert not Invitation.objects.exists()
    teacher.post("invite_instructor", page_owner=teacher.person.pk)
    assert Invitation.objects.exists()
