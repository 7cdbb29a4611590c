from playwright.sync_api import expect

from tests.browser.plainlang import play
from tests.browser.table import fits, gather, start


def test_one_tap_picks_a_way_to_play_and_a_table_asks_before_the_first_goal(phone):
    pages = ana, ben = gather(phone, "PLAIN LANGUAGE", 2)
    rounds = ana.get_by_label("Opening questions")
    expect(ana.get_by_role("radio", name="Allen's own game")).to_be_checked()
    ana.get_by_role("radio", name="Fair play").tap()
    expect(ana.get_by_label("Stake the norm")).to_be_checked()
    expect(rounds).not_to_have_value("0")
    rounds.select_option("1")
    ana.locator("[name=match]").select_option("allen-1")
    start(pages)
    expect(ben.locator("#opening")).to_contain_text("round 1 of 1. Then Ana sets the first goal")
    assert fits(ana)
    for line in ("1 ask .ab > .d", "2 pass", "1 goal d"):
        play(pages, line)
    expect(ben.locator("#answers")).to_contain_text("Y Y Y")
    expect(ben.locator("[data-zone=goal] li")).to_have_count(1)
