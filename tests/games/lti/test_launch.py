"""The protocol: which launches are believed, and what the browser must hold."""

import time
from datetime import timedelta
from html import unescape
from re import search
from urllib.parse import parse_qsl, urlsplit

import jwt
import pytest
from django.test import Client
from django.urls import reverse

from games.actions import sweeps
from games.lti import launches
from games.lti.models import Launch, Member, Platform
from games.models import Student
from tests.games.lti.conftest import COURSE


@pytest.fixture
def begin(system, linked):
    system.enrol(COURSE, "ana", "Ana Abe", student_id="1")
    system.enrol(COURSE, "ida", "Ida Ide", "Instructor")

    def begin(client, user="ana", deep=False, **claims):
        login = client.get("/lti/login/", system.login_params(user, COURSE, deep=deep))
        return system.launch_form(login["Location"], **claims)

    return begin


def finish(client, form):
    """As in a browser, the cross-site POST brings no cookie. It must set none either."""
    answer = Client(enforce_csrf_checks=True).post("/lti/launch/", form)
    assert not answer.cookies
    return client.get(answer["Location"]) if answer.status_code == 303 else answer


def test_a_login_is_sent_to_the_platform_and_stores_nothing(system, platform, begin, client):
    asked = system.login_params("ana", COURSE)
    for send in (client.get, Client(enforce_csrf_checks=True).post):
        address = send("/lti/login/", asked)["Location"]
        query = dict(parse_qsl(urlsplit(address).query))
        assert address.startswith(system.auth_url)
        assert query["redirect_uri"] == "http://testserver/lti/launch/"
        assert query["lti_message_hint"] == asked["lti_message_hint"]
    assert not Launch.objects.exists()
    del asked["client_id"]
    Platform.objects.create(issuer=system.issuer, client_id="another school")
    asked["lti_deployment_id"] = system.deployment
    assert f"client_id={system.client_id}" in client.get("/lti/login/", asked)["Location"]
    for wrong in ({"iss": "https://else.example"}, {"client_id": "x"}, {"login_hint": "\0"}):
        assert client.get("/lti/login/", asked | wrong).status_code == 400


def test_two_tabs_launch_at_once_over_https(begin, client, course, settings):
    settings.SESSION_COOKIE_SECURE = True
    forms = [begin(client), begin(client)]
    assert [(name[:7], each["secure"]) for name, each in client.cookies.items()] == [
        ("__Host-", True)
    ] * 2
    for form in reversed(forms):
        assert finish(client, form)["Location"] == reverse("classroom", args=[course.pk])
    assert course.students.count() == 1


def test_bad_claims_are_refused_with_advice(begin, client, system):
    now = int(time.time())
    for claims, words in [
        ({"aud": "another tool"}, "another tool"),
        ({"aud": [system.client_id, "another"], "azp": "another"}, "another tool"),
        ({"aud": [system.client_id, "another"], "azp": None}, "another tool"),
        ({"iss": "https://else.example"}, "another tool"),
        ({"deployment_id": "<b>9"}, "“&lt;b&gt;9”"),
        ({"exp": now - 300}, "too old"),
        ({"iat": now + 600}, "clock"),
        ({"exp": None}, "no “exp”"),
        ({"nonce": "another"}, "different request"),
        ({"version": "1.1"}, "incomplete"),
        ({"message_type": "LtiSubmissionReviewRequest"}, "incomplete"),
        ({"resource_link": "text"}, "incomplete"),
        ({"sub": None}, "who you are"),
        ({"context": None}, "not in a course"),
    ]:
        answer = finish(client, begin(client, **claims))
        assert answer.status_code in (400, 403), claims
        assert words in answer.text, claims
    assert not Member.objects.exists()
    shared = {"aud": ["another", system.client_id], "azp": system.client_id, "iat": now + 20}
    assert finish(client, begin(client, **shared)).status_code == 302


def test_a_forged_stale_or_reused_launch_is_refused(begin, client, monkeypatch):
    form = begin(client)
    token = form["id_token"]
    claims = jwt.decode(token, options={"verify_signature": False})
    header = {"kid": jwt.get_unverified_header(token)["kid"]}
    other = begin(client, "ida")["id_token"]
    for change in (
        {"id_token": jwt.encode(claims, None, "none", header)},
        {"id_token": jwt.encode(claims, "k" * 32, "HS256", header)},
        {"id_token": token.rpartition(".")[0] + "." + other.rpartition(".")[2]},
        {"id_token": "é"},
        {"state": form["state"][:-2]},
        {"error": "login_required"},
    ):
        assert finish(client, form | change).status_code in (400, 403), change
    with monkeypatch.context() as patch:
        patch.setattr(launches, "STATE_LIFE", timedelta(seconds=-1))
        assert "too old" in finish(client, form).text
    assert not Student.objects.exists()
    assert finish(client, form).status_code == 302
    again = finish(client, form)
    assert again.status_code == 400
    assert "used already" in again.text


def test_a_launch_signs_in_only_the_browser_that_asked(begin, client):
    landing = Client().post("/lti/launch/", begin(client))["Location"]
    refused = Client().get(landing)
    assert refused.status_code == 403
    assert "another browser" in refused.text
    assert client.get(landing).status_code == 403
    assert not Member.objects.exists()


def test_launches_are_swept_only_after_their_state_is_stale(begin, client):
    finish(client, begin(client))
    sweeps.sweep()
    launch = Launch.objects.get()
    assert launches.LAUNCH_LIFE > launches.STATE_LIFE
    Launch.objects.update(created_at=launch.created_at - launches.LAUNCH_LIFE)
    sweeps.sweep()
    assert not Launch.objects.exists()


def test_a_platform_whose_keys_are_down_is_named_as_the_cause(begin, client, system):
    system.misbehave(urlsplit(system.keys_url).path, "fail")
    answer = finish(client, begin(client))
    assert answer.status_code == 424
    assert "Wait a minute" in answer.text


@pytest.mark.second_pass
def test_odd_text_is_stored_as_plain_text(begin, client):
    odd = {"given_name": "<i>A\0\n" + "a" * 500, "custom": {"x": "\0", "y": {}}}
    finish(client, begin(client, lis={"person_sourcedid": "$Person.sourcedId"}, **odd))
    student = Student.objects.get()
    assert (student.first_name, student.student_id) == ("<i>A " + "a" * 95, "")


def test_a_deep_link_chosen_in_a_window_goes_back_through_the_frame(begin, client, system):
    frame = Client(headers={"Sec-Fetch-Dest": "iframe"})
    page = frame.post("/lti/login/", system.login_params("ida", COURSE, deep=True))
    assert "X-Frame-Options" not in page
    assert not page.cookies
    assert "frame-ancestors *" in page["Content-Security-Policy"]
    window, news = map(unescape, search('href="(/lti/.*?)".*news="(.*?)"', page.text).groups())
    chooser = finish(client, system.launch_form(client.get(window)["Location"]))["Location"]
    assert frame.get(news).status_code == 202
    assert "placed.js" not in client.post(chooser, {"target": "classroom"}).text
    digest = dict(parse_qsl(urlsplit(window).query))["frame"]
    assert frame.get("/lti/frame/", {"key": digest}).status_code == 202
    assert len(system.receive_deep_links(COURSE, frame.get(news).json()["jwt"])) == 1
    assert frame.get(news).status_code == 202
