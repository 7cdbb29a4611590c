from playwright.sync_api import expect

from tests.browser.validity import deal, play
from tests.validity.table import SQUARES


def test_a_review_opens_at_the_action_that_lost_and_keeps_each_reason_in_view(phone):
    _, ben = pages = deal(phone, 2, SQUARES, players=2)
    for line in ("1 necessary -", "2 challenge complete", "2 pass"):
        play(pages, line)
    ben.get_by_role("link", name="Review the game").tap()
    expect(ben.get_by_role("heading", name="Ben’s challenge: wrong")).to_be_in_viewport(
        timeout=30_000
    )
    ben.get_by_role("link", name="Move 1 by Ana: safe").tap()
    expect(ben.get_by_role("heading", name="Ana’s move 1: safe")).to_be_in_viewport()
    ben.reload()
    expect(ben.locator("#caption")).to_contain_text("2 of 4")
