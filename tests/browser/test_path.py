import re

from playwright.sync_api import expect

from tests.browser.audit import faults


def test_a_newcomer_slips_takes_a_hint_and_finishes_a_level_by_keyboard(phone):
    page = phone()
    page.goto("/path/validity/")
    page.get_by_role("link", name="Step by step").tap()
    page.get_by_role("button", name="Hint").tap()
    expect(page.locator(".hint")).to_be_focused()
    for _ in range(page.locator(".pips i").count()):
        for option in page.locator(".answer-option").all():
            option.press("Enter")
            expect(option).to_have_attribute("data-verdict", re.compile("right|wrong"))
            if option.get_attribute("data-verdict") == "right":
                break
            expect(page.locator("#outcome")).to_contain_text("Not yet")
        with page.expect_navigation():
            page.keyboard.press("Enter")
    expect(page.get_by_role("img", name="2 of 3 stars")).to_be_visible()
    assert not faults(page)
    page.get_by_role("link", name="Map").tap()
    expect(page.locator(".trail [aria-current=step]")).to_contain_text("Pay with squares")
