from playwright.sync_api import expect

from tests.browser.table import connected, fits, submit, unfold


def test_a_newcomer_plays_the_computer_from_the_front_page(phone):
    page = phone()
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/games/validity/")
    page.get_by_role("button", name="Play the computer").tap()
    connected(page)
    players = page.locator(".players")
    expect(players).to_contain_text("Computer novice")

    unfold(page, "about-table")
    page.get_by_label("Your name").fill("Ana")
    page.get_by_role("button", name="Change").tap()
    expect(players).to_contain_text("Ana (you)")
    expect(page.get_by_label("Your name")).to_have_value("Ana")

    # The claim owes a proof, and the computer must first answer it, through the socket.
    unfold(page, "claim")
    page.locator('[value="claim stuck"]').tap()
    submit(page, page.get_by_role("button", name="Make this claim"))
    expect(page.locator("#live")).to_have_attribute("data-phase", "writing")
    unfold(page, "more")
    submit(page, page.locator("#resign"))
    assert fits(page)

    page.get_by_role("button", name="Play a stronger computer").tap()
    expect(players).to_contain_text("Computer student")
    expect(page.locator("#live")).to_have_attribute("data-my-turn", "")
