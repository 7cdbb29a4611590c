"""Phones that follow a class hour by themselves."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.table import connected, fits, unfold
from tests.server import ROOT

SET_UP = """
from django.conf import settings
from tests.courses import enrol, instructor, new_course, signed_in
teacher = instructor("Hour-keeper")
course = new_course(teacher)
visitors = [teacher, *map(signed_in, enrol(course, "Ana Abe", "Ben Bell"))]
sessions = [each.client.session.session_key for each in visitors]
print(course.pk, settings.SESSION_COOKIE_NAME, *sessions)
"""


@pytest.fixture
def people(server, phone):
    """The instructor on the course's front page, and two students in its classroom."""
    command = [sys.executable, "manage.py", "shell", "-v0", "-c", SET_UP]
    printed = subprocess.check_output(command, cwd=ROOT, env=server.env, text=True)
    course, cookie, *sessions = printed.split()
    pages = [phone() for _ in sessions]
    for page, session, path in zip(pages, sessions, ["", "classroom/", "classroom/"], strict=True):
        page.context.add_cookies([{"name": cookie, "value": session, "url": server.url}])
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(f"/courses/{course}/{path}")
    return pages


def test_phones_go_from_table_to_table(people):
    teacher, ana, ben = people
    teacher.get_by_role("link", name="Plan an hour").tap()
    expect(teacher.get_by_label("Match 1")).to_be_hidden()
    teacher.get_by_label("Deal", exact=True).select_option("raw")
    assert fits(teacher)
    teacher.get_by_role("button", name="Save the hour").tap()
    for page in (ana, ben):
        expect(page.locator("#whereabouts")).to_contain_text("You are here")
    teacher.get_by_role("button", name="Seat those present").tap()
    for page in (ana, ben):
        expect(page.locator("h1")).to_contain_text("table 1")
        connected(page)

    ben.clock.install()
    unfold(ana, "more")
    ana.get_by_role("button", name="Resign", exact=True).tap()
    ana.get_by_role("button", name="Stay here").tap()
    expect(ana.locator("#countdown")).to_contain_text("Go when you are ready")
    expect(ben.locator("#countdown")).to_contain_text("Going there in")
    ben.clock.fast_forward(21_000)
    expect(ben.locator("h1")).to_contain_text("table 2")
    expect(ana.locator("h1")).to_contain_text("table 1")

    ana.get_by_role("button", name="I have to leave").tap()
    expect(ben.locator("#ending")).to_contain_text("Ana Abe did not come to the table")
    expect(ana.locator("#whereabouts")).to_contain_text("You have left")
    expect(ben.locator("#whereabouts")).to_contain_text("Waiting for the next round")
    ana.get_by_role("button", name="I am back").tap()
    expect(ana.locator("h1")).to_contain_text("table 3")
    expect(ben.get_by_role("link", name="Go to table 3")).to_be_visible()
