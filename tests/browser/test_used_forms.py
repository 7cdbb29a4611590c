"""What an action has used is gone, and nothing else is, whichever of push and response is first."""

from playwright.sync_api import expect

from tests.browser.plainlang import deal, pick_question, play, unfold, write_guess
from tests.browser.table import gather


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def send_and_hold(page, name, answers):
    """Returns what lets the response through. The push has been shown by then."""
    held = []
    page.route("**/act/", lambda route: held.append(route), times=1)
    button(page, name).tap()
    expect(page.locator("#working")).to_be_visible()
    response = held[0].fetch()
    expect(page.locator("#answers > summary")).to_contain_text(f"({answers})")

    def release():
        held[0].fulfill(response=response)
        expect(page.locator("#working")).to_be_hidden()

    return release


def test_the_next_question_and_guess_start_empty_and_outlive_a_late_response(phone):
    (page,) = pages = gather(phone, "PLAIN LANGUAGE", players=1)
    page.locator("[name=match]").select_option("allen-1")
    button(page, "Start as solitaire").tap()
    expect(page.locator("#ask")).to_be_visible()

    pick_question(page, ".a > .d")
    release = send_and_hold(page, "Ask this question", answers=1)
    expect(page.locator("#ask [type=checkbox]:checked")).to_have_count(0)
    pick_question(page, ".b > .e")
    release()

    write_guess(page, "a > d")
    release = send_and_hold(page, "Send this guess", answers=2)
    expect(page.locator("[name=guess]")).to_have_value("")
    write_guess(page, "b > e")
    release()
    expect(page.locator("[name=guess]")).to_have_value("b > e")

    unfold(page, "ask")
    button(page, "Ask this question").tap()
    expect(page.locator("#heard-3-newest summary")).to_contain_text(".b > .e")
    play(pages, "1 ask .c > .f")
    expect(page.locator("#heard-4-newest summary")).to_contain_text(".c > .f")


def test_pass_asks_first_and_keeps_the_guess_for_the_next_round(phone):
    ana, ben = pages = deal(phone, "allen-1", players=2)
    for line in ["1 goal d", "2 challenge P", "1 pass"]:
        play(pages, line)
    write_guess(ana, "a > d")
    with ana.expect_event("dialog") as asked:
        play(pages, "1 pass")
    assert "send no guess" in asked.value.message
    play(pages, "2 pass")
    play(pages, f"{1 if ana.locator('#must-ask').count() else 2} ask .a > .d")
    expect(ana.locator("[name=guess]")).to_have_value("a > d")
    expect(ben.locator("[name=guess]")).to_have_value("")
