"""A class that comes from a learning system, and whose grades go back, with no code and no file."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.table import connected, fits, unfold
from tests.browser.test_graded_hour import order
from tests.lti_platform import INSTRUCTOR, LearningSystem
from tests.lti_platform.registering import TOOL

STUDENTS = {"ana": "Ana Abe", "ben": "Ben Bell", "chi": "Chi Cole"}
ASSIGNMENT = (
    "Title: Week 1\n\n"
    "Symbolise: It snows only if it is cold.\nKey: P = it snows; Q = it is cold\nAnswer: P -> Q"
)


@pytest.fixture
def system():
    with LearningSystem() as running:
        running.page_size = 2
        # Like Canvas, it names no deployment until the first launch.
        running.registration_answer = {TOOL: {}}
        running.course("logic", "Logic and Law")
        running.enrol("logic", "ida", "Ida Innes", INSTRUCTOR)
        for number, (user, name) in enumerate(STUDENTS.items(), 1):
            running.enrol("logic", user, name, student_id=f"S{number}")
        yield running


def tap(page, name, role="button"):
    page.get_by_role(role, name=name).first.tap()


def send(page, name):
    """A tap does not wait for its form's answer, and the next step could overtake or cancel it."""
    with page.expect_navigation():
        tap(page, name)


def follow(page, system, user, link):
    page.goto(system.course_page(user, "logic"))
    page.get_by_role("link", name=link, exact=True).tap()


def leave_the_frame(page):
    with page.context.expect_page() as opened:
        tap(page.frame_locator("iframe"), "new window", "link")
    return opened.value


def register(page, system, server):
    link = urlsplit(server.command("registration_link").strip())
    page.goto(system.registration_page(f"{server.url}{link.path}?{link.query}"))
    expect(page.get_by_role("status")).to_have_text("The tool is registered.")


def set_up_the_course(ida, system):
    follow(ida, system, "ida", "Moothall")
    expect(ida.locator("h1")).to_have_text("Set up Logic and Law")
    tap(ida, "Make the course")
    tap(ida, "Sync your class list", "link")
    tap(ida, "Sync the class list")
    send(ida, "Import 3 students")

    tap(ida, "Assignments", "link")
    tap(ida, "Import a file", "link")
    ida.locator("textarea").fill(ASSIGNMENT)
    tap(ida, "Check and import")
    send(ida, "Publish")

    tap(ida, "Grades", "link")
    tap(ida, "Weights and cut-offs", "link")
    ida.locator("[name=weight]").fill("20")
    ida.locator("[name=weight_assignments]").fill("10")
    send(ida, "Preview")
    ida.locator("[name=reason]").fill("The syllabus")
    tap(ida, "Save this scale")
    expect(ida.locator("main")).to_contain_text("out of 30 points")


def place_links(page, system):
    follow(page, system, "ida", "Add a link")
    window = leave_the_frame(page)
    window.get_by_label("Moothall classroom").check()
    window.get_by_label("Week 1").check()
    tap(window, "Place the links")
    expect(page.frame_locator("iframe").locator("h1")).to_have_text("Links added")


def expect_grades(page, system, **expected):
    """Each student's points for the ladder, and for the assignment."""
    columns = ("Student", "Moothall ladder", "Moothall assignments")
    rows = [
        dict(zip(columns, [STUDENTS[user], *map(str, points)], strict=True))
        for user, points in expected.items()
    ]
    for _ in range(150):
        page.goto(system.gradebook_page("ida", "logic"))
        head, *body = (row.split("\t") for row in page.locator("tr").all_inner_texts())
        shown = [dict(zip(head, row, strict=True)) for row in body]
        if shown == rows:
            return
        page.wait_for_timeout(100)
    assert shown == rows


def play_an_hour(ida, phones, system):
    """Chi loses the run-off by resigning. Returns the address of the hour's board."""
    follow(ida, system, "ida", "Moothall classroom")
    tap(ida, "Plan an hour", "link")
    ida.get_by_label("Deal", exact=True).select_option("raw")
    ida.locator("[name=minimum_games]").fill("1")
    send(ida, "Save the hour")
    follow(phones["ana"], system, "ana", "Moothall classroom")
    follow(phones["ben"], system, "ben", "Moothall classroom")
    follow(phones["chi"], system, "chi", "Moothall classroom in a frame")
    phones["chi"] = leave_the_frame(phones["chi"])
    expect(ida.locator("#arrivals")).to_contain_text("3 of 3 here")
    tap(ida, "Seat those present")
    for page in phones.values():
        expect(page.locator("h1")).to_contain_text("table 1")
        connected(page)
    order(ida, ida.locator("#last-round"), "Enough games played")
    phones["chi"].on("dialog", lambda dialog: dialog.accept())
    unfold(phones["chi"], "more")
    tap(phones["chi"], "Resign")
    expect(phones["ana"].locator("#whereabouts")).to_contain_text("This class hour has ended")
    return ida.url


def hand_in(page, system, user, formula):
    follow(page, system, user, "Week 1")
    tap(page, "Symbolise", "link")
    page.get_by_label("Your formula").fill(formula)
    tap(page, "Hand in")
    expect(page.locator("#outcome")).not_to_be_empty()
    assert fits(page)


def release_grades(ida):
    tap(ida, "Learning system", "link")
    tap(ida, "Send grades", "link")
    ida.locator("[name=send_ladder]").check()
    ida.locator("[name=send_assignments]").check()
    ida.locator("[name=send_total]").uncheck()
    ida.get_by_label("Release them once").check()
    send(ida, "Save")


def overrule(ida, board, **outcomes):
    ida.goto(board)
    connected(ida)
    tap(ida, "Overrule")
    for user, outcome in outcomes.items():
        ida.get_by_role("group", name=STUDENTS[user]).get_by_label(outcome).check()
    tap(ida, "An appeal")
    expect(ida.locator("#sheet form")).to_have_count(0)


def mark_by_hand(ida, system, name, percent):
    follow(ida, system, "ida", "Week 1")
    tap(ida, "Marks", "link")
    ida.get_by_role("row", name=name).get_by_role("link").first.tap()
    ida.get_by_text("Mark it yourself").tap()
    ida.get_by_label("Your mark").fill(percent)
    send(ida, "Save the mark")


def test_a_class_goes_from_the_platform_to_corrected_grades_in_its_gradebook(phone, server, system):
    ida = phone(viewport={"width": 1280, "height": 800})
    other_tab, phones = ida.context.new_page(), {user: phone() for user in STUDENTS}
    register(phone(), system, server)
    set_up_the_course(ida, system)
    place_links(other_tab, system)
    board = play_an_hour(ida, phones, system)
    for user, formula in {"ana": "P -> Q", "ben": "Q -> P", "chi": "-Q -> -P"}.items():
        hand_in(phones[user], system, user, formula)
    assert not system.scores

    system.misbehave("/scores", "throttle")
    release_grades(ida)
    expect_grades(other_tab, system, ana=(17, 10), ben=(17, 0), chi=(10, 10))

    overrule(ida, board, ana="Won", ben="Lost", chi="Middle")
    mark_by_hand(ida, system, "Ben Bell", "50")
    expect_grades(other_tab, system, ana=(19, 10), ben=(10, 5), chi=(17, 10))
    assert {each.status for each in system.requests} == {200, 201, 429}
