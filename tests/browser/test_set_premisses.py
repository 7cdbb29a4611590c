from playwright.sync_api import expect

from tests.browser.table import fits, gather, start


def test_a_host_moves_between_bartletts_game_and_set_premisses(phone):
    host, guest = pages = gather(phone, players=2)
    bartletts = host.get_by_role("radio", name="Bartlett’s own game")
    mtt, raa = (host.get_by_label(rule, exact=True) for rule in ("MTT", "RAA"))
    expect(bartletts).to_be_checked()
    expect(mtt).to_be_hidden()

    host.get_by_role("radio", name="Set premisses").tap()
    expect(bartletts).not_to_be_checked()
    mtt.tap()
    raa.tap()
    expect(guest.locator("#lobby")).to_contain_text("Practising MTT and RAA")
    assert fits(host)
    bartletts.tap()
    expect(guest.locator("#lobby")).not_to_contain_text("No padding")

    host.locator("[name=deal]").select_option("premisses")
    host.locator("[name=game]").select_option("1")
    expect(raa).to_be_hidden()
    start(pages)
    expect(guest.locator("#prompt")).to_contain_text("The deal set")
    expect(guest.locator("#live")).to_contain_text("Practising MTT.")
