from playwright.sync_api import expect

from tests.browser.audit import faults
from tests.browser.table import connected, fits, open_game, submit


def spoil_a_premiss(page):
    """No formula ends in `i` or `e`, and every set deal has a premiss and one of those squares."""
    page.locator("[name=square]:is([value=i], [value=e])").first.tap()
    page.locator('[name=place][value="necessary 1 right"]').tap()
    submit(page, page.get_by_role("button", name="Confirm"))


def test_a_flub_is_taken_back_by_keyboard_after_a_reload(phone):
    page = phone()
    open_game(page)
    page.get_by_role("button", name="Play a coached game").tap()
    connected(page)
    warning = page.get_by_role("region", name="That would be a flub")

    spoil_a_premiss(page)
    expect(warning).to_be_focused()
    page.reload()
    expect(warning).to_contain_text("no proof is possible")
    expect(warning).to_be_focused()
    assert (faults(page), fits(page)) == ([], True)
    page.get_by_role("button", name="Take it back").press("Enter")
    expect(warning).to_be_hidden()
    expect(page.locator('[name=place][value="necessary 1 right"]')).to_be_attached()
