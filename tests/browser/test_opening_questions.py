import re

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
    rounds.select_option("2")
    ana.locator("[name=match]").select_option("allen-1")
    start(pages)
    expect(ben.locator("#opening")).to_contain_text("round 1 of 2. Then Ana sets the first goal")
    assert fits(ana)
    play(pages, "1 ask .ab > .d")
    play(pages, "2 ask .a > .d")
    expect(ana.locator(".newest")).to_have_text([re.compile("^1. Ana"), re.compile("^2. Ben")])
    expect(ben.locator(".newest")).to_have_text([re.compile("^2. Ben")])
    for line in ("1 pass", "2 pass", "1 goal d"):
        play(pages, line)
    expect(ana.locator(".newest")).to_have_text([re.compile("^2. Ben")])
    expect(ben.locator("#answers")).to_contain_text("Y Y Y")
    expect(ben.locator("[data-zone=goal] li")).to_have_count(1)
