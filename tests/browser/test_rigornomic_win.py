from playwright.sync_api import expect

from tests.browser.audit import faults
from tests.browser.nomic import found, press, tab


def test_a_workshop_is_won_with_nobody_editing_a_tracker(phone):
    mary, ada = found(phone, "Ada", workshop="Sprint")
    for number in (1, 2, 3):
        tab(ada, "Proposals")
        ada.locator("main a[href$='/new/']").first.tap()
        press(ada, "Write a new rule")
        ada.get_by_label("Rule title").fill(f"Custom {number}")
        ada.get_by_label("Rule text").fill("Be kind.")
        ada.get_by_label("Title of the proposal").fill(f"Kindness {number}")
        press(ada, "Finalize")
        press(ada, "Yes")
        tab(mary, "Home")
        mary.get_by_role("link", name=f"Vote on Prop {number}").tap()
        press(mary, "Yes")
        expect(ada.locator("#standing-title")).to_have_text("Accepted")

    tab(mary, "Home")
    expect(mary.locator("#won-1")).to_contain_text("Ada won Cycle #1")
    press(mary, "Read its story", "link")
    expect(mary.locator(".standings tbody tr")).to_contain_text(["33", "Mary"])
    assert not faults(mary)
    tab(mary, "Home")
    expect(mary.locator("#won-1")).to_have_count(0)
