from playwright.sync_api import expect

from tests.browser.audit import faults


def test_switches_light_the_lamp_and_the_diagram(phone):
    page = phone()
    page.goto("/path/plainlang/diagrams/")
    lamp, outcome = page.locator(".lamp"), page.locator("#outcome")
    page.get_by_role("switch", name="You turn the key").tap()
    expect(page.locator(".wiring .holds")).to_have_count(1)
    expect(lamp).to_contain_text("Not yet")
    page.get_by_role("button", name="Check").tap()
    expect(outcome).to_contain_text("does not say that “the vault opens”")

    page.reload()
    expect(page.get_by_role("switch", name="You turn the key")).to_be_checked()
    page.get_by_role("switch", name="You know the code").press("Space")
    expect(lamp).to_contain_text("Yes!")
    expect(page.locator(".wiring .result.holds")).to_have_count(1)
    assert faults(page) == []
    page.get_by_role("button", name="Check").tap()
    expect(outcome).to_contain_text("Right")
