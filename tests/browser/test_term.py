"""From an empty server to a Canvas file, with seven students on phones."""

import csv
import io
import re
from collections import defaultdict
from fractions import Fraction

import pytest
from playwright.sync_api import expect

from tests.browser.table import connected
from tests.browser.validity import play
from tests.server import Server

NAMES = ["Abe, Ana", "Bell, Ben", "Cole, Chi", "Dunn, Dee", "Eng, Eve", "Fox, Fay", "=1+1, Gus"]
CLASS_LIST = "Student,ID,SIS User ID,SIS Login ID,Section\n" + "".join(
    f'"{name}",{700 + n},00{n}451,s{n},Logic\n' for n, name in enumerate(NAMES)
)
DEAL = "- - - & & v v v -> -> <-> <-> x x y w w w w i i i e e"


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as empty:
        yield empty


def click(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def set_up_course(teacher, server):
    teacher.goto(server.instructor_link())
    teacher.get_by_label("Your name").fill("Ida")
    teacher.get_by_label("Username").fill("ida")
    for field in teacher.locator("[type=password]").all():
        field.fill("modus tollens 9")
    click(teacher, "Make the account")
    teacher.goto("/courses/new/")
    teacher.locator("[name=name]").fill("Logic 101")
    click(teacher, "Make the course")
    click(teacher, "Hours", "link")
    teacher.get_by_role("heading", name="First steps").wait_for()
    course = teacher.url

    click(teacher, "Import your class list", "link")
    upload = {"name": "grades.csv", "mimeType": "text/csv", "buffer": CLASS_LIST.encode()}
    teacher.get_by_label("A file").set_input_files(upload)
    click(teacher, "Preview")
    click(teacher, "Import 7 students")

    teacher.goto(course)
    click(teacher, "Plan an hour", "link")
    teacher.locator("[name=validity-deal]").select_option("picked")
    teacher.get_by_label("Deals, one to a line").fill(DEAL)
    click(teacher, "Save the hour")
    teacher.goto(course)
    click(teacher, "Print the sign-in slips", "link")
    slips = teacher.locator(".slip")
    expect(slips).to_have_count(7)
    codes = {
        slip.locator("h2").inner_text().split()[0]: slip.locator(".personal-code").inner_text()
        for slip in slips.all()
    }
    return course, codes


def sign_in(page, code):
    page.goto("/")
    page.locator("[name=code]").fill(code.lower())
    click(page, "Join")
    click(page, "Continue as")
    connected(page)
    return page


def tables(phones):
    """Each table's first names in seat order, once every phone has reached its own."""
    found = {}
    for page in phones.values():
        expect(page.locator("#live")).to_have_attribute("data-phase", "moving")
        found[page.url] = [n.split()[0] for n in page.locator(".players bdi").all_inner_texts()]
    return list(found.values())


def play_out(pages):
    """Seat 2 completes a proof, and the next player catches them. Returns the winner's index."""
    challenger = 3 if len(pages) == 3 else 1
    play(pages, "1 necessary -")
    play(pages, "2 necessary 1 right i")
    play(pages, f"{challenger} challenge complete")
    play(pages, f"{challenger} proof 1 (1) x & -x A | (2) -(x & -x) 1,1 RAA")
    return challenger - 1


def points(teams):
    mean = Fraction(sum(teams), len(teams))
    return 95 if mean >= 2.5 else 85 if mean >= 2 else 75 if mean >= 1.5 else 65 if mean > 1 else 50


def test_a_class_hour_ends_in_the_right_canvas_file(phone, server):
    teacher = phone(viewport={"width": 1280, "height": 800})
    course, codes = set_up_course(teacher, server)
    phones = {name: sign_in(phone(), code) for name, code in codes.items()}
    teacher.goto(course)
    click(teacher, "Open the board", "link")
    expect(teacher.locator("#arrivals")).to_contain_text("7 of 7 here")
    click(teacher, "Seat those present")

    teams = defaultdict(list)
    for round_number in (1, 2):
        seated = tables(phones)
        assert sorted(name for table in seated for name in table) == sorted(phones)
        assert all(len(table) in (2, 3) for table in seated)
        if round_number == 2:
            click(teacher, "End the hour")
            click(teacher, "Class is over")
            expect(teacher.locator("#done")).to_contain_text("Ended")
        for table in seated:
            winner = play_out([phones[name] for name in table])
            for seat, name in enumerate(table):
                # From team 2, one step gives just what a run-off gives.
                team = teams[name][-1] if teams[name] else 2
                teams[name].append(min(3, max(1, team + (seat == winner) - (seat == 1))))
        if round_number == 1:
            for page in phones.values():
                page.locator("#next-table").tap()

    teacher.goto(course + "grades/file/")
    with teacher.expect_download() as download:
        click(teacher, "Download for Canvas")
    header, possible, *rows = csv.reader(io.StringIO(download.value.path().read_text("utf-8-sig")))
    assert header[:-1] == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    assert float(possible[-1]) == 100
    assert {row[2]: float(row[-1]) for row in rows} == {
        f"00{n}451": points(teams[name.split()[-1]]) for n, name in enumerate(NAMES)
    }
    assert not any(re.match("[=+@-]", cell) for row in rows for cell in row)
