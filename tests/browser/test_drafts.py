"""What is typed is kept: for its owner, in its tab, and over the version that it began from."""

import json
import re
from secrets import token_hex

from playwright.sync_api import expect

from tests.browser.nomic import draft_shorter_votes, found, press, tab
from tests.browser.table import connected, fits

EXERCISE = "/practice/exercise/1/"
NEW_MATCH = "/plainlang/matches/new/"
PASSWORD = "a long walk to the moot"


def kept(page):
    return page.evaluate("Object.keys(localStorage).filter(key => key.startsWith('draft:')).length")


def sign_up(page):
    username = f"user{token_hex(4)}"
    page.goto("/account/sign-up/")
    page.locator("[name=name]").fill("Ana")
    page.locator("[name=username]").fill(username)
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    field.press("Enter")
    page.wait_for_url(lambda url: "sign-up" not in url)
    return username


def sign_in(page, username):
    page.goto("/account/sign-in/")
    page.locator("[name=username]").fill(username)
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url(lambda url: "sign-in" not in url)


def sign_out(page):
    page.goto("/account/")
    press(page, "Sign out")
    expect(page.get_by_role("link", name="Sign in").first).to_be_visible()


def expect_formula(page, formula):
    page.goto(EXERCISE)
    expect(page.get_by_label("Line 1 formula")).to_have_value(formula)


def test_a_proof_follows_its_author_and_is_shown_to_nobody_else(phone):
    page = phone()
    expect_formula(page, "")
    page.get_by_label("Line 1 formula").fill("P")
    username = sign_up(page)
    expect_formula(page, "P")
    sign_out(page)
    expect_formula(page, "")
    expect(page.locator(".draft-notice")).to_be_hidden()

    # Giving up makes a guest, whose work goes with them into an account.
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Give up and see an answer")
    expect(page.locator("#outcome")).to_contain_text("One answer")
    page.goto(NEW_MATCH, wait_until="networkidle")
    page.get_by_label("Title").fill("A guest's match")
    sign_in(page, username)
    expect_formula(page, "P")
    page.goto(NEW_MATCH)
    expect(page.get_by_label("Title")).to_have_value("A guest's match")


def write_match(page, title):
    page.goto(NEW_MATCH, wait_until="networkidle")
    expect(page.get_by_label("Title")).to_have_value("")
    for letter in "abc":
        page.get_by_label(f"Sentence {letter}", exact=True).fill(f"fact {letter}")
    page.locator("[name=norm]").fill("a & b > c")
    page.get_by_label("Title").fill(title)


def save_match(page, button="Save the match"):
    press(page, button)
    expect(page.get_by_text("The match is saved.")).to_be_visible()


def test_each_tab_has_its_own_draft_and_a_discard_can_be_undone(phone):
    first = phone()
    write_match(first, "First")
    write_match(second := first.context.new_page(), "Second")
    for page, title in ((first, "First"), (second, "Second")):
        page.reload()
        expect(page.get_by_label("Title")).to_have_value(title)
    press(first, "Discard it")
    expect(first.get_by_label("Title")).to_have_value("")
    press(first, "Undo the discard")
    first.get_by_label("Your name").fill("Ana")
    save_match(first)
    second.reload()
    expect(second.get_by_label("Title")).to_have_value("Second")
    assert kept(second) == 1


def test_an_old_draft_never_replaces_a_newer_match_unasked(phone):
    laptop = phone()
    write_match(laptop, "First")
    laptop.get_by_label("Your name").fill("Ana")
    save_match(laptop)
    mobile, editor = phone(storage_state=laptop.context.storage_state()), f"{laptop.url}edit/"

    def retitle(page, title):
        page.goto(editor, wait_until="networkidle")
        page.get_by_label("Title").fill(title)

    retitle(laptop, "From the laptop")
    retitle(mobile, "From the phone")
    save_match(mobile)
    laptop.reload()
    expect(laptop.get_by_text("It began from a different version")).to_be_visible()
    expect(laptop.get_by_label("Title")).to_have_value("From the phone")
    assert fits(laptop)
    press(laptop, "Use it instead")

    retitle(mobile, "From the phone again")
    save_match(mobile)
    press(laptop, "Save the match")
    expect(laptop.get_by_text("Nothing was saved.")).to_be_visible()
    expect(laptop.get_by_label("Title")).to_have_value("From the laptop")
    save_match(laptop, "Replace the saved match with mine")
    expect(laptop.locator("h1")).to_have_text("From the laptop")
    assert kept(laptop) == 0


def test_drafts_left_by_the_first_release_come_back(phone):
    page = phone()
    page.goto("/")
    rows = [{"text": "", "source": ""}] * 25
    match = {"fields": {"title": "From before"}, "statements": ["a > b", ""], "rows": rows}
    page.evaluate("text => localStorage.setItem('match:0:new', text)", json.dumps(match))
    page.evaluate(f"sessionStorage.setItem('proof {EXERCISE}', '\"(1) Q A\"')")
    expect_formula(page, "Q")
    page.goto(NEW_MATCH)
    expect(page.get_by_label("Title")).to_have_value("From before")


def test_a_filing_a_comment_and_a_judge_s_reasoning_are_kept_until_they_are_saved(phone):
    fran, ada, ben = found(phone, "Ada", "Ben")
    tab(ada, "CFJs")
    ada.locator("main a[href$='/new/']").first.tap()
    ada.wait_for_load_state("networkidle")
    ada.locator("[name=claim]").fill("Hats are red.\nAll of them.")
    ada.get_by_label("Frankenstein").check()
    ada.reload()
    expect(ada.locator("[name=claim]")).to_have_value("Hats are red.\nAll of them.")
    expect(ada.get_by_label("Frankenstein")).to_be_checked()

    # The CFJ is filed, but the answer is lost, so the draft comes back and is sent again.
    filing = ada.url
    ada.route(filing, lambda route: (route.fetch(max_redirects=0), route.abort()), times=1)
    with ada.expect_event("framenavigated"):
        ada.get_by_role("button", name="File the CFJ").tap()
    ada.context.clear_cookies(name=re.compile("moothall_saved_"))
    ada.goto(filing)
    expect(ada.get_by_text("Your unsaved work is back")).to_be_visible()
    press(ada, "File the CFJ")
    expect(ada.locator("h1")).to_have_text("CFJ #1")
    connected(ada)
    assert kept(ada) == 0

    ben.goto(ada.url)
    press(ben, "Accept as judge")
    connected(ben)
    ben.get_by_label("Your reasoning").fill("I have seen a blue one.")
    ben.get_by_label("Add a comment").fill("Thinking.")
    press(ben, "CFJs in force", "link")
    ben.goto(ada.url)
    expect(ben.get_by_label("Add a comment")).to_have_value("Thinking.")
    press(ben, "Comment")
    expect(ben.get_by_label("Add a comment")).to_have_value("")
    expect(ben.get_by_label("Your reasoning")).to_have_value("I have seen a blue one.")

    fran.goto(ada.url)
    for page in (ada, fran):
        if not page.locator("#vote").is_visible():
            page.get_by_text("Overrule it by vote").tap()
        press(page, "Vote No: overrule it")
    expect(ben.locator("#verdict")).to_have_count(0)
    expect(ben.get_by_label("Unsaved work from")).to_have_value("I have seen a blue one.")


def test_a_proposal_s_draft_is_discarded_brought_back_and_dropped_once_saved(phone):
    [fran] = found(phone)
    draft_shorter_votes(fran, "Be quick", 2)
    fran.reload()
    expect(fran.get_by_label("Days of voting")).to_have_value("2")
    press(fran, "Discard it")
    expect(fran.get_by_label("Rule text")).to_have_count(0)
    press(fran, "Undo the discard")
    expect(fran.get_by_label("Title of the proposal")).to_have_value("Be quick")
    press(fran, "Save the draft")
    expect(fran.locator("h1")).to_contain_text("Prop 1")
    connected(fran)
    assert kept(fran) == 0


def test_a_proof_that_is_typed_before_its_editor_arrives_is_kept(phone):
    page, held = phone(), []
    page.route("**/validity/editor.js", lambda route: held.append(route), times=1)
    with page.expect_request("**/validity/editor.js"):
        page.goto(EXERCISE, wait_until="commit")
    page.locator("#proof-text").fill("1 (1) P A")
    held[0].continue_()
    expect(page.get_by_label("Line 1 formula")).to_have_value("P")
    expect_formula(page, "P")
