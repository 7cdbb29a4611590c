import re

from playwright.sync_api import expect

from tests.browser.table import connected, fits, submit
from tests.browser.validity import play
from tests.validity.table import REDUCTIO


def test_a_newcomer_learns_from_the_front_page_and_looks_up_a_term(phone):
    page = phone()
    page.goto("/games/validity/")
    page.get_by_role("button", name="Learn in five minutes").tap()
    connected(page)
    coach = page.locator("#coach-card")
    for step in (2, 3):
        coach.get_by_role("button", name="Next").tap()
        expect(coach).to_contain_text(f"Step {step} of")

    term = coach.get_by_role("link", name="flub")
    term.press("Enter")
    expect(page.get_by_role("dialog", name="Flub")).to_contain_text("a challenge would beat")
    page.get_by_role("button", name="Close").tap()
    expect(term).to_be_focused()

    page.reload()
    connected(page)
    page.locator("summary.pointed-at").tap()
    page.locator("label.pointed-at").tap()
    submit(page, page.get_by_role("button", name="Make this challenge"))
    play([page] * 3, "3 proof " + REDUCTIO.replace("\n", " | "))
    assert fits(page)
    coach.get_by_role("button", name="Go on to round 2").tap()
    expect(coach).to_contain_text("Step 5 of")

    page.goto("/")
    page.get_by_role("button", name=re.compile("Learn in five minutes.*Rigornomic")).tap()
    page.locator("#more-tabs summary").tap()
    page.get_by_role("link", name="Offices", exact=True).tap()
    page.get_by_role("link", name="Poobah", exact=True).first.tap()
    expect(page.get_by_role("dialog", name="Poobah")).to_contain_text("holder of an office")
