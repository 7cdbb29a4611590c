from playwright.sync_api import expect

from tests.browser.table import connected, gather, start
from tests.browser.validity import deal, pick, play, write
from tests.validity.table import REDUCTIO, SQUARES
from validity.engine.lines import read_placement

TO_THE_CHALLENGE = ["1 necessary -", "2 necessary 1 right i", "3 challenge complete"]


def test_the_title_and_the_presence_marks_follow_the_game(phone):
    ana, ben = pages = deal(phone, 2, SQUARES, players=2)
    assert ana.title().startswith("● Your turn")
    play(pages, "1 reject x")
    assert "Your turn" not in ana.title()
    assert ben.title().startswith("● Your turn")
    expect(ben.locator("#announcer")).to_contain_text("Ana put “x” under Rejected")
    ben.close()
    expect(ana.locator(".players li", has_text="Ben").get_by_label("away")).to_be_visible()


def test_a_half_made_move_outlives_a_push_and_a_double_tap_stores_it_once(phone, server):
    ana, ben = deal(phone, 2, SQUARES, players=2)
    pick(ana, read_placement("necessary <-"))
    spectator = phone()
    spectator.goto(ana.url)
    expect(ana.locator(".players")).to_contain_text("1 watching")
    ana.get_by_role("button", name="Confirm").dblclick()
    for page in (ana, ben, spectator):
        expect(page.locator("#prompt")).to_contain_text("backward arrow")
        expect(page.locator("#moves summary")).to_have_text("Moves (1)")
        expect(page.locator("#notice")).to_be_empty()


def test_a_second_tap_is_not_sent_after_the_push_has_emptied_its_form(phone):
    ana, _ = deal(phone, 2, SQUARES, players=2)
    pick(ana, read_placement("reject x"))
    held = []
    ana.route("**/act/", lambda route: held.append(route))
    ana.get_by_role("button", name="Confirm").dblclick()
    ana.wait_for_function("() => !document.getElementById('working').hidden")
    response = held[0].fetch()
    expect(ana.locator("#moves summary")).to_have_text("Moves (1)")
    held[0].fulfill(response=response)
    expect(ana.locator("#working")).to_be_hidden()
    assert len(held) == 1


def test_a_challenge_chosen_for_one_move_is_not_kept_for_the_next(phone):
    _, _, chi = pages = deal(phone, 2, SQUARES)
    play(pages, "1 reject x")
    chi.get_by_text("Challenge…").tap()
    chi.get_by_label("That completed a basis").tap()
    play(pages, "2 reject x")
    expect(chi.get_by_label("That completed a basis")).not_to_be_checked()


def test_a_draft_outlives_a_push_a_reload_a_second_tab_and_a_restart(phone, server):
    ana, ben, chi = pages = deal(phone, 2, SQUARES, writing_seconds="300")
    for line in TO_THE_CHALLENGE:
        play(pages, line)
    with chi.expect_response(lambda reply: "RAA" in (reply.request.post_data or "")):
        write(chi, REDUCTIO)
    ben.close()
    expect(chi.locator(".players li", has_text="Ben").get_by_label("away")).to_be_visible()
    expect(chi.locator("#proof-text")).to_be_focused()
    chi.reload()
    tab = chi.context.new_page()
    tab.goto(chi.url)
    for page in (chi, tab):
        expect(page.locator("#proof-text")).to_have_value(REDUCTIO)

    server.kill()
    try:
        expect(ana.locator("#connection")).to_contain_text("Connection lost")
    finally:
        server.start()
    connected(ana)
    expect(ana.locator("#connection")).to_be_empty()
    tab.get_by_role("button", name="Hand in").tap()
    for page, title in ((ana, "You neither win nor lose"), (chi, "You win"), (tab, "You win")):
        expect(page.locator("#prompt")).to_contain_text(title)


def test_a_clock_runs_out_with_nobody_acting(phone, server):
    ana, ben = deal(phone, 2, SQUARES, players=2, move_seconds="60")
    expect(ben.get_by_role("timer")).to_contain_text("0:5")
    code = ana.url.split("/")[-2]
    server.sql("UPDATE games_room SET deadline = '2000-01-01 00:00:00' WHERE code = ?", code)
    expect(ben.locator("#prompt")).to_contain_text("Ana ran out of time")


UNCOVERED = """(element) => {
  const { left, right, top } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint((left + right) / 2, top + 3));
}"""


def test_the_turn_and_the_clock_stay_over_the_editor_and_cover_nothing_in_focus(phone):
    ana, _, chi = pages = deal(phone, 2, SQUARES, writing_seconds="300")
    for line in TO_THE_CHALLENGE:
        play(pages, line)
    expect(ana.locator("#turn")).to_contain_text("Waiting for Chi")
    write(chi, REDUCTIO)
    chi.get_by_role("button", name="Columns").tap()
    # What a keyboard leaves of the screen.
    chi.set_viewport_size({"width": 360, "height": 300})
    chi.locator("[data-column=justification]").last.tap()
    expect(chi.locator("#turn")).to_contain_text("Your turn")
    for _ in range(8):
        for selector in (":focus", "#whose-turn", "#clock"):
            assert chi.locator(selector).evaluate(UNCOVERED), selector
        chi.keyboard.press("Shift+Tab")
    assert chi.evaluate("scrollY") > 200


def test_a_finished_game_is_replayed_downloaded_opened_and_played_again(phone):
    ana, ben, _ = pages = deal(phone, 2, SQUARES)
    for line in [*TO_THE_CHALLENGE, "3 pass"]:
        play(pages, line)
    with ben.expect_download() as download:
        ben.get_by_role("link", name="Download the record").tap()
    ana.get_by_role("button", name="Offer a rematch").tap()
    accept = ben.get_by_role("button", name="Accept the rematch")
    expect(accept).to_be_visible()
    ana.get_by_role("button", name="Close this room").tap()
    expect(accept).to_be_hidden()
    ana.wait_for_url("/")
    ana.goto(ben.url)
    ana.get_by_role("button", name="Offer a rematch").tap()
    accept.tap()
    expect(ben.locator(".seats li").first).to_contain_text("1. Ben")
    expect(ana.locator("#prompt")).to_contain_text("Yet to accept: Chi.")

    ben.goto("/records/validity/")
    ben.get_by_label("A record file").set_input_files(download.value.path())
    ben.get_by_role("button", name="Open").tap()
    ben.get_by_role("button", name="Next").tap()
    expect(ben.locator("#caption")).to_contain_text("2 of 5. Ana put “not” in a new row")


def test_the_host_sees_why_a_set_is_refused_and_keeps_what_was_typed(phone):
    ana, ben = pages = gather(phone, players=2)
    ana.locator("[name=deal]").select_option("picked")
    ana.locator("[name=squares]").fill("x → F")
    ana.locator("[name=squares]").blur()
    ana.locator("[name=move_seconds]").select_option("60")
    expect(ben.locator("#lobby")).to_contain_text("60 seconds")
    expect(ana.locator("#options")).to_contain_text("no red squares")
    ana.get_by_role("button", name="Start the game").tap()
    expect(ana.locator("[name=squares]")).to_be_focused()
    expect(ana.locator("[name=squares]")).to_have_value("x → F")
    ana.locator("[name=game]").select_option("5")
    expect(ana.locator("#options .error")).to_have_count(0)
    start(pages)


def test_a_spectator_is_shut_out_when_the_room_turns_private(phone):
    (ana,) = gather(phone, players=1)
    spectator = phone()
    spectator.goto(f"{ana.url}?watch")
    connected(spectator)
    ana.get_by_label("No spectators").check()
    expect(spectator.get_by_text("This room is private")).to_be_visible()
