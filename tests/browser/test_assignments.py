"""A week's work: set on a laptop, and done on a phone whose connection drops."""

from playwright.sync_api import expect

from tests.assignments import RIGHT, WRONG
from tests.browser.table import fits

PASSWORD = "modus tollens 9"


def tap(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def a_course(phone, server):
    """Its instructor's laptop at its assignments, and its student's phone."""
    laptop, student = phone(viewport={"width": 1280, "height": 800}), phone()
    laptop.goto(server.instructor_link())
    account = {"name": "Ida", "username": "setter", "password1": PASSWORD, "password2": PASSWORD}
    for name, value in account.items():
        laptop.locator(f"[name={name}]").fill(value)
    tap(laptop, "Make the account")
    laptop.goto("/courses/new/")
    laptop.locator("[name=name]").fill("Homework")
    tap(laptop, "Make the course")
    laptop.goto(f"{laptop.url}add/")
    laptop.locator("[name=first_name]").fill("Homeworker")
    laptop.locator("main form .primary").first.click()
    tap(laptop, "Assignments", "link")
    ((code,),) = server.sql("SELECT code FROM games_student WHERE first_name = 'Homeworker'")
    student.goto(f"/enter/{code}/")
    tap(student, "Continue as")
    return laptop, student


def test_work_is_set_done_on_a_poor_connection_and_marked(phone, server):
    laptop, student = a_course(phone, server)
    tap(laptop, "Import a file", "link")
    laptop.locator("textarea").fill(
        "Title: Week 4\nAttempts: 2\nMinutes: 30\n\n"
        "Symbolise: It snows only if it is cold.\nKey: P = it snows; Q = it is cold\nAnswer: P -> Q"
    )
    tap(laptop, "Check and import")
    laptop.locator(".kind").first.click()
    laptop.get_by_label("Sequent").fill("P -> Q, Q |- P")
    expect(laptop.locator("#preview")).to_contain_text("not valid")
    laptop.get_by_label("Sequent").fill("P -> Q, -Q |- -P")
    tap(laptop, "Plain text")
    laptop.locator("#proof-text").fill(RIGHT)
    tap(laptop, "Hand in")
    expect(laptop.locator("#outcome")).to_contain_text("Right")
    tap(laptop, "Save")
    tap(laptop, "Publish")

    student.reload()
    tap(student, "Week 4", "link")
    tap(student, "Open the paper")
    held = []
    student.route("**/saving.js", lambda route: held.append(route), times=1)
    student.route("**/draft/", lambda route: route.abort())
    with student.expect_request("**/saving.js"):
        tap(student, "Symbolise", "link")
    student.get_by_label("Your formula").fill("-Q -> -P")
    held[0].continue_()
    expect(student.locator("#saving")).to_have_text("Draft not saved yet")
    student.reload()
    student.unroute("**/draft/")
    expect(student.get_by_label("Your formula")).to_have_value("-Q -> -P")
    expect(student.locator("#saving")).not_to_have_text("Draft not saved yet")
    expect(student.get_by_role("timer")).to_contain_text("29:")

    tap(student, "Problem 2", "link")
    tap(student, "Plain text")
    student.locator("#proof-text").fill(WRONG)
    tap(student, "Hand in")
    expect(student.locator(".proof-warning")).to_contain_text("tap again")
    student.route("**/answer/", lambda route: (route.fetch(), route.abort()), times=1)
    tap(student, "Hand in")
    expect(student.locator("#notice")).to_contain_text("safe to try again")
    tap(student, "Hand in")
    expect(student.locator("#standing")).to_contain_text("1 attempt left")
    assert fits(student)

    tap(student, "All problems", "link")
    student.get_by_text("Finish early").tap()
    tap(student, "Finish the paper")
    expect(student.locator("main")).to_contain_text("You have 1 of 2 points")
    tap(laptop, "Marks", "link")
    expect(laptop.locator(".marks td.total")).to_have_text("1")
