from playwright.sync_api import expect

from tests.browser.audit import faults, faults_in_the_dark


def test_from_the_front_page_to_a_result_to_paste(phone):
    page = phone()
    page.goto("/")
    for control in page.locator("#first-move button, [name=code]").all():
        expect(control).to_be_in_viewport(ratio=1)
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["data"]
    assert not manifest["errors"]
    page.get_by_role("button", name="It is Sunday").tap()
    expect(page.locator("#first-verdict")).to_contain_text("Not that one")
    page.get_by_role("button", name="It rains").tap()
    expect(page.get_by_role("link", name="Keep going")).to_be_in_viewport()

    page.get_by_role("link", name="Daily", exact=True).tap()
    page.get_by_role("button", name="Play The short proof").tap()
    page.get_by_role("button", name="Hint").tap()
    expect(page.locator("#penalties")).to_contain_text("+1")
    assert not faults(page)
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Give up").tap()
    page.get_by_role("button", name="Copy your result").wait_for()
    # As on plain HTTP.
    page.evaluate("Object.defineProperty(navigator, 'clipboard', { value: undefined })")
    page.get_by_role("button", name="Copy your result").tap()
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert "🟨" in page.get_by_label("Your result, to paste").input_value()
    assert not faults(page) + faults_in_the_dark(page)
