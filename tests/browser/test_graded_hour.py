"""Seven phones play a graded hour, and the instructor steps in at the worst moments."""

import csv
import io
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.table import connected, fits
from tests.server import ROOT

SET_UP = """
from django.conf import settings
from django.utils import timezone
from tests import gradebooks
from tests.courses import instructor, new_course, new_hour, signed_in
from tests.games.courses.test_import_roster import load
teacher = instructor("Seven-phones")
course = new_course(teacher, weight=20)
names = ["Wei Zhang", "Wei Zhang", "Ana Abe", "Ben Bell", "Chi Cole", "Dee Dunn", "Eve Eng"]
load(course, gradebooks.gradebook("canvas", gradebooks.accounts(*names)))
options = {"game": 1, "deal": "raw", "move_seconds": 300}
hour = new_hour(course, date=timezone.localdate(), options=options, minimum_games=2)
visitors = [teacher, *map(signed_in, course.students.order_by("student_id"))]
sessions = [each.client.session.session_key for each in visitors]
print(course.pk, hour.pk, settings.SESSION_COOKIE_NAME, *sessions)
"""
STEP = {"won": 1, "middle": 0, "lost": -1}
POINTS = {"A": "19.00", "B": "17.00", "C": "15.00", "D": "13.00", "F": "10.00"}


@pytest.fixture
def people(server, phone):
    """The instructor at the board, and the students in the classroom, by student ID."""
    command = [sys.executable, "manage.py", "shell", "-v0", "-c", SET_UP]
    printed = subprocess.check_output(command, cwd=ROOT, env=server.env, text=True)
    course, hour, cookie, *sessions = printed.split()
    pages = [phone() for _ in sessions]
    for page, session in zip(pages, sessions, strict=True):
        page.context.add_cookies([{"name": cookie, "value": session, "url": server.url}])
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(f"/courses/{course}/" + (f"hours/{hour}/" if page is pages[0] else "classroom/"))
        connected(page)
    return f"/courses/{course}/", pages[0], pages[1:]


def order(teacher, button, reason, *outcomes):
    button.tap()
    sheet = teacher.locator("#sheet")
    for seat, outcome in enumerate(outcomes, 1):
        sheet.locator(f"[name=seat_{seat}][value={outcome}]").check()
    sheet.get_by_role("button", name=reason).tap()
    expect(sheet.locator("form")).to_have_count(0)
    teacher.keyboard.press("Escape")


def at(teacher, number, name):
    table = teacher.get_by_role("region", name=f"Table {number}", exact=True)
    return table.get_by_role("button", name=name)


def table_number(page):
    connected(page)
    return int(re.search(r"table (\d+)", page.locator("h1").inner_text())[1])


TOLD = {"You win": "won", "You lose": "lost", "You neither win nor lose": "middle"}


def overrule_all(teacher, phones, outcomes):
    """Each phone must say its own result, which is added to `outcomes`."""
    numbers = [table_number(page) for page in phones]
    for number in sorted(set(numbers)):
        ruling = ["won", "lost", "middle"][: numbers.count(number)]
        order(teacher, at(teacher, number, "Overrule"), "An appeal", *ruling)
    for page, record in zip(phones, outcomes, strict=True):
        page.locator("#ruling").wait_for()
        record.append(TOLD[page.locator(".headline bdi").inner_text()])


def next_table(page):
    return int(page.get_by_role("link", name="Go to table").inner_text().split()[-1])


def letter(outcomes):
    first = 2 + STEP[outcomes[0]]
    total = first + min(3, max(1, first + STEP[outcomes[1]]))
    return {2: "F", 3: "C", 4: "B", 5: "A", 6: "A"}[total]


def test_a_graded_hour_with_interventions_ends_in_the_right_grade_file(people):
    course, teacher, phones = people
    reader, outcomes = phones[0], [[] for _ in phones]
    reader.get_by_role("link", name="My record").tap()
    expect(teacher.locator("#arrivals")).to_contain_text("7 of 7 here")
    teacher.get_by_role("button", name="Seat those present").tap()
    for page in phones[1:]:
        expect(page.locator("h1")).to_contain_text("table")
    expect(reader.locator("#table-call")).to_contain_text("is ready for you")
    expect(teacher.get_by_text("not here yet")).to_have_count(1)
    partner = next(page for page in phones[1:] if table_number(page) == next_table(reader))
    expect(partner.locator("#gathering")).to_contain_text("If Wei Zhang (001…) has not come")
    expect(partner.locator("#clock")).to_have_count(0)
    assert fits(reader)
    reader.get_by_role("link", name="Go to table").tap()
    expect(partner.locator("#gathering")).to_have_count(0)

    for page in phones:
        page.clock.install()
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    overrule_all(teacher, phones, outcomes)
    # In the countdown to tables 4 to 6, one is voided and another reseated.
    order(teacher, at(teacher, 4, "Void"), "Outside help")
    order(teacher, at(teacher, 5, "Reseat"), "A bad deal")
    order(teacher, teacher.locator("#last-round"), "Enough games played")
    for page in phones:
        expect(page.get_by_role("link", name="Go to table")).to_have_text(re.compile("[678]$"))
        number = next_table(page)
        page.clock.run_for(21_000)
        expect(page.locator("h1")).to_contain_text(f"table {number}")
        page.clock.resume()
    reader.reload()
    overrule_all(teacher, phones, outcomes)
    expect(reader.locator("#whereabouts")).to_contain_text("This class hour has ended")

    teacher.get_by_role("link", name="See the grades").tap()
    expect(teacher.get_by_role("link", name="Wei Zhang (002451)")).to_be_visible()
    text = teacher.request.get(f"{course}grades/file/?system=canvas").body().decode("utf-8-sig")
    _, _, *rows = csv.reader(io.StringIO(text))
    assert {row[2]: row[-1] for row in rows} == {
        f"00{n}451": POINTS[letter(record)] for n, record in enumerate(outcomes, 1)
    }
