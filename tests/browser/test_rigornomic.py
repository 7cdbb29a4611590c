import pytest
from playwright.sync_api import expect

from tests.browser.nomic import days_later, draft_shorter_votes, found, press, tab
from tests.browser.table import connected
from tests.server import Server


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as own:
        yield own


def test_three_citizens_shorten_voting_and_judge_a_cfj(phone, server):
    fran, ada, ben = found(phone, "Ada", "Ben")
    draft_shorter_votes(ada, "Be quick", 2)
    ada.reload()
    expect(ada.get_by_label("Title of the proposal")).to_have_value("Be quick")
    press(ada, "Finalize")
    ben.get_by_role("link", name="Vote on Prop 1").tap()
    press(ben, "Yes")
    expect(ben.locator("#game")).to_contain_text("You voted Yes")
    expect(ada.locator(".tally [data-vote=yes] + dd")).to_have_text("Ben")

    days_later(server, 9)
    expect(ada.locator("#standing-title")).to_have_text("Accepted")
    draft_shorter_votes(ben, "Be quicker", 1)
    press(ben, "Finalize")
    connected(ben)
    days_later(server, 13)
    expect(ben.locator("#standing-title")).to_have_text("Accepted")

    tab(ada, "CFJs")
    ada.locator("main a[href$='/new/']").first.tap()
    ada.locator("[name=claim]").fill("Under Rule 301, voting lasts one day.")
    ada.get_by_label("Frankenstein").check()
    press(ada, "File the CFJ")
    tab(ben, "Home")
    ben.get_by_role("link", name="Accept CFJ #1 as its judge").tap()
    press(ben, "Accept as judge")
    ben.locator("[name=decision][value=true]").check()
    press(ben, "Give the verdict")
    expect(ada.get_by_text("Appeal…")).to_be_visible()
    tab(fran, "CFJs")
    fran.locator("main a[href$='/in-force/']").first.tap()
    expect(fran.locator("main")).to_contain_text("voting lasts one day")


def test_a_long_name_does_not_widen_the_page(phone, server):
    _, wide = found(phone, "W" * 40)
    for name in ("Citizens", "Log"):
        tab(wide, name)
        expect(wide.locator("#status-line")).to_contain_text("W" * 40)
        assert wide.evaluate("document.documentElement.scrollWidth") <= 360
