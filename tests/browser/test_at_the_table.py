"""What a table owes to a screen reader, a slow network and a small screen."""

import pytest
from playwright.sync_api import expect

from tests.browser import plainlang, validity
from tests.browser.audit import faults
from tests.browser.table import connected, gather, start
from tests.validity.table import SQUARES

BUDGET = 150_000
LARGEST_MATCH = "delete-my-data"


def test_a_move_is_announced_and_leaves_the_focus_alone(phone):
    ana, ben, chi = pages = validity.deal(phone, 2, SQUARES)
    chi.locator("#more > summary").focus()
    validity.play(pages, "1 necessary -")
    announcer = chi.locator("#announcer[aria-live=polite]")
    expect(announcer).to_contain_text("Ana put “not”")
    expect(chi.locator("#more > summary")).to_be_focused()
    row = chi.get_by_role("group", name="Necessary row 1")
    expect(row.get_by_role("img")).to_have_accessible_name("not, just placed")
    expect(ben.get_by_role("radio", name="double arrow").first).to_be_visible()

    validity.play(pages, "2 claim stuck")
    expect(announcer).to_contain_text("Ben")
    assert not faults(ana)


def test_the_referee_s_board_has_no_fault(phone):
    _, _, referee = pages = gather(phone, "PLAIN LANGUAGE")
    referee.get_by_role("button", name="Be the referee").tap()
    expect(pages[0].locator("#lobby .tag")).to_have_text("referee")
    pages[0].locator("[name=match]").select_option("allen-1")
    start(pages)
    plainlang.play(pages, "1 goal f")
    expect(pages[1].locator("#announcer")).to_contain_text("Ana")
    plainlang.play(pages, "2 ask a > d")
    assert not faults(referee)


@pytest.mark.parametrize("game", ["VALIDITY", "PLAIN LANGUAGE"])
def test_a_first_visit_is_light(phone, game):
    """Headers and the socket's first board are counted, for the player whose turn it is."""
    if game == "VALIDITY":
        page, _ = validity.deal(phone, 8, SQUARES, players=2)
    else:
        _, page = pages = plainlang.deal(phone, LARGEST_MATCH, players=2)
        plainlang.play(pages, "1 goal a")
    fresh = phone(storage_state=page.context.storage_state())
    asked, finished, frames = [], [], []
    wire = fresh.context.new_cdp_session(fresh)
    wire.on("Network.requestWillBeSent", lambda event: asked.append(event))
    wire.on("Network.loadingFinished", lambda event: finished.append(event))
    wire.on("Network.webSocketFrameReceived", lambda event: frames.append(event["response"]))
    wire.send("Network.enable")
    fresh.goto(page.url, wait_until="networkidle")
    connected(fresh)
    # By address: a Chromium with tabs asks for the icon twice, and its cache answers with 0 bytes.
    addresses = {event["requestId"]: event["request"]["url"] for event in asked}
    weights = dict.fromkeys(addresses.values(), 0)
    for event in finished:
        weights[addresses[event["requestId"]]] += event["encodedDataLength"]
    pushed = sum(len(frame["payloadData"].encode()) for frame in frames)
    assert len(weights) > 10
    assert not [address for address, weight in weights.items() if not weight]
    assert sum(weights.values()) + pushed < BUDGET


def test_the_editor_works_above_a_phone_s_keyboard(phone):
    page = phone(viewport={"width": 360, "height": 380})
    page.goto("/validity/proof/")
    page.get_by_label("Line 1 formula").tap()
    for number in range(1, 7):
        page.keyboard.type("P & Q")
        cell = page.get_by_label(f"Line {number} formula").bounding_box()
        keypad = page.locator(".proof-keypad").bounding_box()
        assert cell["y"] >= 0
        assert cell["y"] + cell["height"] <= keypad["y"] + 1
        assert keypad["y"] + keypad["height"] <= 381
        page.keyboard.type("\nA\n")


def test_long_work_shows_progress(phone):
    page, held = phone(), []
    page.goto("/validity/proof/")
    page.route("**/hint/", lambda route: held.append(route))
    bar = page.get_by_role("progressbar", name="Working")
    expect(bar).to_be_hidden()
    page.get_by_role("button", name="Hint").tap()
    expect(bar).to_be_visible()
    held.pop().abort()
    expect(bar).to_be_hidden()
