from urllib.parse import parse_qs

import pytest
from django.template import engines
from playwright.sync_api import expect

from validity.display.editor import Editor
from validity.display.feedback import review_json
from validity.logic.formulas import Atom
from validity.logic.rules import system

BARE = "(1) x -> y A\n(2) x A\n(3) y 1,2 MPP"
FULL = "1 (1) x -> y A\n2 (2) x A\n1,2 (3) y 1,2 MPP"

HOST = """{% load django_htmx static %}<!doctype html><meta charset="utf-8">
<link rel="stylesheet" href="{% static "games/moothall.css" %}">
{% htmx_script %}{% include "validity/editor/head.html" %}
<body hx-headers="{}"><div hx-get="/host/form" hx-trigger="load"></div>"""
FORM = """<form hx-post="/host/hand-in" data-hand-in>
{% include "validity/editor/editor.html" %}<button>Hand in</button></form>"""


class Host:
    """The least that a game does for the editor: it keeps a draft and takes a proof."""

    def __init__(self, page, draft="", steps=True):
        self.draft, self.steps = draft, steps
        self.handed_in, self.held = [], []
        self.down = self.slow = False
        page.route("**/host/*", self.answer)
        page.goto("/host/page")

    def answer(self, route):
        request = route.request
        proof = parse_qs(request.post_data or "").get("proof", [""])[0].replace("\r", "")
        match request.method, request.url.rpartition("/")[2]:
            case "GET", ("page" | "form") as part:
                editor = Editor(self.draft, system(2), self.steps, "/host/draft", "seat")
                template = engines["django"].from_string(HOST if part == "page" else FORM)
                route.fulfill(content_type="text/html", body=template.render({"editor": editor}))
            case "GET", "draft":
                route.fulfill(json={"proof": self.draft})
            case "POST", "draft" if self.down:
                route.fulfill(status=503)
            case "POST", "draft" if self.slow:
                self.held.append(route)
            case "POST", "draft":
                self.draft = proof
                review = review_json(proof, system(2), self.steps, self.foreign)
                route.fulfill(json=review)
            case "POST", "hand-in":
                self.handed_in.append(proof)
                route.fulfill(body="Handed in")

    def foreign(self, formula):
        return {"w"} if formula == Atom("w") else set()


@pytest.fixture
def alone(phone):
    page = phone()
    page.goto("/validity/proof/")
    cell(page, 1).wait_for()  # The editor fetches its layout after the page has loaded.
    return page


def cell(page, number, column="formula"):
    return page.get_by_label(f"Line {number} {column}", exact=True)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def expect_text(page, text):
    expect(page.locator("#proof-text")).to_have_value(text)


def paste(page, field, text):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    field.focus()
    page.keyboard.press("Control+V")


def test_a_proof_by_taps_and_letters(alone):
    cell(alone, 1).tap()
    alone.keyboard.insert_text("xy")
    alone.keyboard.press("ArrowLeft")
    button(alone, "and").tap()
    expect(cell(alone, 1)).to_be_focused()
    button(alone, "not").tap()
    button(alone, "A").tap()
    button(alone, "Add a line").tap()
    alone.keyboard.insert_text("x")
    button(alone, "&E").tap()
    button(alone, "Cite line 1").tap()
    expect_text(alone, "1 (1) x & -y A\n1 (2) x 1 &E")
    expect(alone.locator(".proof-verdict")).to_contain_text("x & -y ⊢ x")
    assert alone.evaluate("document.documentElement.scrollWidth") == 360


def test_a_proof_by_keyboard(alone):
    cell(alone, 1).focus()
    alone.keyboard.type("x -> y\nA\nx\nA\ny\n1,2 MTT")
    expect(alone.locator(".proof-spoken")).to_contain_text("Line 3: MTT")
    for key in ("Tab", "Tab", "ArrowRight", "Enter"):
        alone.keyboard.press(key)
    expect_text(alone, FULL)
    expect(cell(alone, 3, "justification")).to_be_focused()


def test_pasted_lines_follow_those_already_there(alone):
    paste(alone, cell(alone, 1), BARE.replace("\n", "\r\n\r\n"))
    expect_text(alone, FULL)
    paste(alone, cell(alone, 3), "1 (1) z A\n1 (2) --z 1 DN")
    expect_text(alone, f"{FULL}\n4 (4) z A\n4 (5) --z 4 DN")


def test_switching_modes_loses_nothing(phone):
    page = phone()
    Host(page, steps=False)
    text = "1  (1) x→y   A\n(2) what now?\n"
    button(page, "Plain text").tap()
    page.locator("#proof-text").fill(text)
    button(page, "Columns").tap()
    expect(cell(page, 2)).to_have_value("what now?")
    button(page, "Plain text").tap()
    expect_text(page, text)


def test_citations_follow_their_lines(phone):
    page = phone()
    Host(page, f"{FULL}\n(4) x v -x TI 2", steps=False)
    button(page, "Line (2): insert or delete").tap()
    button(page, "Insert above").tap()
    page.keyboard.type("z\nA")
    inserted = "1 (1) x -> y A\n(2) z A\n3 (3) x A\n1,3 (4) y 1,3 MPP\n(5) x v -x TI 2"
    expect_text(page, inserted)
    button(page, "Line (1): insert or delete").tap()
    button(page, "Delete").tap()
    expect_text(page, "(1) z A\n2 (2) x A\n2 (3) y ?,2 MPP\n(4) x v -x TI 2")
    button(page, "Undo").tap()
    expect_text(page, inserted)


def test_a_link_carries_the_proof_and_the_options(alone, phone):
    alone.get_by_role("link", name="start from an example").tap()
    expect(alone.locator(".proof-verdict")).to_contain_text("⊢ P → R")
    alone.get_by_label("What each line rests on").select_option("typed")
    cell(alone, 6, "assumptions").fill("1")
    other = phone()
    other.goto(alone.get_by_label("Link to this proof").input_value())
    expect(cell(other, 6, "assumptions")).to_have_value("1")
    expect(other.locator(".proof-line").last).to_have_attribute("data-state", "wrong")
    other.get_by_label("Rules", exact=True).and_(other.locator("select")).select_option("1")
    expect(button(other, "RAA")).to_be_hidden()


def test_a_citation_can_be_erased_by_tap(alone):
    cell(alone, 1).focus()
    alone.keyboard.type("x\nA\n--x\n1 DNN")
    expect(alone.get_by_role("toolbar", name="Lines to cite")).to_be_visible()
    button(alone, "Erase").tap()
    expect(cell(alone, 2, "justification")).to_have_value("1 DN")


def test_typing_offline_is_checked_once_the_network_is_back(alone):
    alone.context.set_offline(True)
    cell(alone, 1).focus()
    alone.keyboard.type("x\nA")
    expect(alone.get_by_text("Not checked yet")).to_be_visible()
    alone.context.set_offline(False)
    expect_text(alone, "1 (1) x A")


def test_unsaved_typing_outlives_a_reload_and_a_restart(phone):
    page = phone()
    host = Host(page)
    cell(page, 1).focus()
    host.down = True
    page.keyboard.type("x\nA")
    page.reload()
    expect(cell(page, 1)).to_have_value("x")
    expect(page.locator(".proof-saved")).to_have_text("Not saved yet")
    host.down = False
    expect_text(page, "1 (1) x A")
    expect(page.locator(".proof-saved")).to_have_text("Saved")
    assert host.draft == "1 (1) x A"


def test_a_late_review_is_ignored(phone):
    page = phone()
    host = Host(page, "1 (1) x A")
    expect(page.locator(".proof-verdict")).to_contain_text("x ⊢ x")
    host.slow = True
    with page.expect_request("**/host/draft"):
        cell(page, 1).fill("y")
    cell(page, 1).fill("z")
    with page.expect_request("**/host/draft"):
        host.slow = False
        host.answer(host.held.pop())
        host.slow = True
    expect(page.locator(".proof-verdict")).to_be_empty()
    expect_text(page, "1 (1) z A")


def test_another_device_s_draft_is_picked_up(phone):
    page = phone()
    host = Host(page, "1 (1) z A")
    expect(page.locator(".proof-verdict")).to_contain_text("z ⊢ z")
    host.draft = FULL
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(cell(page, 3)).to_have_value("y")


@pytest.mark.parametrize("mode", ["Columns", "Plain text"])
def test_handing_in_waits_for_the_annotations(phone, mode):
    page = phone()
    host = Host(page)
    button(page, mode).tap()
    (cell(page, 1) if mode == "Columns" else page.locator("#proof-text")).focus()
    page.keyboard.type("x -> y\nA\nx\nA\ny\n1,2 MPP" if mode == "Columns" else BARE)
    button(page, "Hand in").press("Enter")
    expect(page.get_by_text("Handed in")).to_be_visible()
    assert host.handed_in == [FULL]


def test_a_slip_takes_a_second_tap_to_hand_in(phone):
    page = phone()
    host = Host(page, "1 (1) w A", steps=False)
    button(page, "Hand in").tap()
    expect(page.get_by_role("alert")).to_contain_text("The mat has no w")
    assert host.handed_in == []
    button(page, "Hand in").tap()
    expect(page.get_by_text("Handed in")).to_be_visible()
    assert host.handed_in == ["1 (1) w A"]
