"""Mail, against a real SMTP server on loopback."""

import os
import re
import socket
import subprocess
import sys
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from django.test import Client
from hypothesis import example, given, settings
from hypothesis import strategies as st

from games.models import Job
from rigornomic.actions import notices
from rigornomic.actions.reminders import remind_all
from rigornomic.models.notices import Letter
from tests import chores
from tests.rigornomic.reach import ACCEPT_BY, draw_judge, own, settings_page
from tests.tables import Visitor

SITE = "https://moot.example"


class PostOffice:
    def __init__(self):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.received, self.refusals, self.server = [], {}, None

    def open(self):
        self.server = Controller(self, "127.0.0.1", self.port, server_hostname="localhost")
        self.server.start()

    def close(self):
        if self.server:
            self.server.stop()
        self.server = None

    async def handle_MAIL(self, server, session, envelope, address, options):
        envelope.mail_from = address
        return self.refusals.get("MAIL", "250 OK")

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.refusals.get("RCPT", "250 OK")

    async def handle_DATA(self, server, session, envelope):
        if "DATA" in self.refusals:
            return self.refusals["DATA"]
        message = message_from_bytes(envelope.content, policy=policy.default)
        assert envelope.rcpt_tos == [message["To"]]
        self.received.append(message)
        return "250 OK"

    def collect(self):
        remind_all()
        chores.drain()
        messages, self.received = self.received, []
        return messages


@pytest.fixture
def smtp(settings):
    office = PostOffice()
    settings.MAIL_IS_ON, settings.PUBLIC_URL = True, SITE
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", office.port
    settings.DEFAULT_FROM_EMAIL = "Moothall <games@moot.example>"
    office.open()
    yield office
    office.close()


def first_link(message):
    return re.search(rf"{SITE}(\S+)", message.get_content())[1]


def subscribe(world, smtp, name, mailing):
    settings_page(world, name, "mail", address=f"{name}@example.org", mailing=mailing)
    (message,) = smtp.collect()
    Client().post(first_link(message))


def tell_ben(world, text="News."):
    ben = world.citizen("Ben")
    notices.tell_of(ben, text, [ben])


def test_only_a_request_to_confirm_goes_to_an_unconfirmed_address(world, smtp):
    settings_page(world, "Ben", "mail", address=" Ben@Example.org", mailing="all")
    tell_ben(world)
    (request,) = smtp.collect()
    assert request["To"] == "ben@example.org"
    assert "Hats" not in request.as_string()
    assert Client().get(first_link(request)).status_code == 200
    tell_ben(world)
    assert smtp.collect() == []
    Client().post(first_link(request))
    tell_ben(world)
    assert [message["Subject"] for message in smtp.collect()] == ["[Hats] News."]


def test_a_link_confirms_only_its_own_address_and_only_for_a_week(world, smtp):
    links = []
    for address in ("mine@example.org", "theirs@example.org"):
        settings_page(world, "Ben", "mail", address=address, mailing="all")
        links.append(first_link(*smtp.collect()))
    assert Client().post(links[0]).status_code == 404
    world.at("2027-01-23T10:00:00-08:00")
    assert Client().post(links[1]).status_code == 404
    assert not own(world, "Ben").confirmed


def test_an_address_gets_three_requests_a_day_whoever_asks(world, smtp):
    for name in ("Ada", "Ben", "Cy", "Dee"):
        page = settings_page(world, name, "mail", address="zed@example.org", mailing="all")
    assert "try again tomorrow" in page.text
    assert 'value="zed@example.org"' in page.text
    assert len(smtp.collect()) == 3


@pytest.mark.parametrize("address", ["", "ben", "a@b.org\nBcc: c@d.org", "a@b.org,c@d.org", "\0"])
@pytest.mark.second_pass
def test_a_bad_address_is_refused(world, smtp, address):
    page = settings_page(world, "Ben", "mail", address=address, mailing="all")
    assert page.context["mail_form"].errors["address"]
    assert smtp.collect() == []


@pytest.mark.parametrize(("mailing", "news"), [("all", 1), ("needs", 0)])
def test_a_judge_is_mailed_when_drawn_and_again_before_the_penalty(world, smtp, mailing, news):
    subscribe(world, smtp, "Ben", mailing)
    tell_ben(world)
    assert len(smtp.collect()) == news
    case = draw_judge(world)
    drawn = smtp.collect()
    about = world.citizen("Ben").player.notices.filter(path=case.get_absolute_url())
    assert len(drawn) == (about.count() if news else 1)
    assert first_link(drawn[-1]) == case.get_absolute_url()

    settings_page(world, "Ben", "zone", zone="Europe/Paris")
    world.at("2027-01-18T00:00:00-08:00")
    (reminder,) = smtp.collect()
    assert reminder["Subject"].startswith("[Hats] Reminder: Accept CFJ #1")
    assert "Tue 19 Jan, 09:00 CET (00:00 game time)" in reminder.get_content()


def test_text_cannot_add_a_header(world, smtp):
    subscribe(world, smtp, "Ben", "all")
    tell_ben(world, "Hüte & <b>\r\nBcc: zed@example.org\u2028" + "x" * 2000)
    (message,) = smtp.collect()
    assert message["Bcc"] is None
    assert message["Subject"] == "[Hats] Hüte & <b> Bcc: zed@example.org…"
    assert message.get_content().startswith("Hüte & <b>")


def test_one_click_unsubscribes_even_from_what_is_waiting(world, smtp):
    subscribe(world, smtp, "Ben", "all")
    tell_ben(world)
    (message,) = smtp.collect()
    link = message["List-Unsubscribe"].strip(" <>").removeprefix(SITE)
    assert link in message.get_content()
    program = Client(enforce_csrf_checks=True)
    program.get(link)
    assert program.post(link[:-2] + "/").status_code == 404
    assert own(world, "Ben").mailing == "all"
    tell_ben(world)
    assert program.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert smtp.collect() == []


def test_a_server_that_is_down_blocks_nothing_and_gets_the_mail_when_it_is_back(world, smtp):
    subscribe(world, smtp, "Ben", "needs")
    smtp.close()
    draw_judge(world)
    assert smtp.collect() == []
    assert Job.objects.get().failures == 1
    smtp.open()
    assert smtp.collect() == []
    world.at("2027-01-15T10:01:00-08:00")
    assert len(smtp.collect()) == 1
    assert not Job.objects.exists()


def test_mail_about_a_deadline_is_dropped_once_that_has_passed(world, smtp):
    subscribe(world, smtp, "Ben", "needs")
    smtp.close()
    draw_judge(world)
    smtp.collect()
    smtp.open()
    world.at(ACCEPT_BY)
    assert smtp.collect() == []
    assert not Job.objects.exists()


@pytest.mark.parametrize(
    ("step", "reply", "kept"),
    [
        ("MAIL", "530 5.7.0 Authentication required", True),
        ("RCPT", "450 4.1.1 Later", True),
        ("RCPT", "554 5.7.1 Relay access denied", True),
        ("RCPT", "550 relay not permitted", True),
        ("RCPT", "553 5.1.8 Sender address rejected: Domain not found", True),
        ("RCPT", "550 5.1.1 User unknown in relay recipient table", False),
        ("RCPT", "550 No such user as <author@example.org>", False),
        ("DATA", "451 4.3.0 Later", True),
        ("DATA", "554 5.7.1 Rejected as spam", False),
    ],
)
def test_a_refusal_is_logged_and_only_a_hopeless_letter_is_given_up(
    world, smtp, caplog, step, reply, kept
):
    subscribe(world, smtp, "Ben", "all")
    smtp.refusals = {step: reply}
    tell_ben(world)
    assert smtp.collect() == []
    assert all(part in caplog.text for part in reply.split(" ", 1))
    smtp.refusals = {}
    world.at("2027-01-15T10:01:00-08:00")
    assert len(smtp.collect()) == kept
    assert not Job.objects.exists()


def test_a_subject_is_read_as_it_was_typed(world, smtp):
    subscribe(world, smtp, "Ben", "all")
    pieces = ["=?utf-8?q?a=0D=0A?=", "=?utf-8?b?QQ==?=", "=?", "?=", "é", "a b", "_", "x" * 20]

    @settings(max_examples=25, derandomize=True, deadline=None)
    @given(st.lists(st.sampled_from(pieces), min_size=1, max_size=9).map("".join))
    @example(pieces[0])
    def check(text):
        Letter.objects.all().delete()
        tell_ben(world, text)
        assert [message["Subject"] for message in smtp.collect()] == [f"[Hats] {text}"]

    check()


@pytest.mark.parametrize("name", ["=?utf-8?q?zed?=", "=?utf-8?q?a=0d=0a?="])
def test_an_address_is_never_decoded_into_another(world, smtp, name):
    settings_page(world, "Ben", "mail", address=f"{name}@example.org", mailing="all")
    assert smtp.collect() == []
    assert not Job.objects.exists()


def test_a_guest_is_mailed_a_way_back_and_an_account_is_not(world, smtp):
    subscribe(world, smtp, "Ben", "none")
    laptop = Visitor()
    for address in ("nobody@example.org", "Ben@example.org"):
        assert laptop.post("rigornomic:ask_for_return_link", address=address).status_code == 302
    laptop.client.post(first_link(*smtp.collect()))
    assert laptop.get("rigornomic:home", world.game.code).context["me"].name == "Ben"

    world.person("Ben").username = "ben"
    world.person("Ben").save()
    for _ in range(5):
        Visitor().post("rigornomic:ask_for_return_link", address="ben@example.org")
    messages = smtp.collect()
    assert len(messages) == 2
    assert "sign in as ben" in messages[0].get_content()
    assert own(world, "Ben").return_key not in messages[0].get_content()


def test_without_a_mail_server_none_is_offered(world):
    page = settings_page(world, "Ben", "mail", address="ben@example.org", mailing="all")
    assert "This site sends no mail" in page.text
    assert not Letter.objects.exists()


def test_the_host_is_told_what_mail_needs():
    def load(**variables):
        script = "import config.settings as s; print(s.EMAIL_PORT, s.EMAIL_USE_TLS)"
        env = {**os.environ, "EMAIL_URL": "smtp+tls://127.0.0.1:587", **variables}
        return subprocess.run([sys.executable, "-c", script], env=env, capture_output=True)

    assert b"needs MOOTHALL_MAIL_FROM" in load().stderr
    assert load(MOOTHALL_URL=SITE, MOOTHALL_MAIL_FROM="a@b.org").stdout.split() == [b"587", b"True"]
