"""Rigornomic's citizens in real browsers."""

from playwright.sync_api import expect

from tests.browser.table import connected


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).first.tap()
    page.wait_for_load_state()


def tab(page, name):
    tabs = page.get_by_role("navigation", name="Game")
    link = tabs.get_by_role("link", name=name, include_hidden=True)
    link.wait_for(state="attached")
    if not link.is_visible():
        tabs.get_by_text("More").tap()
    link.tap()
    expect(tabs.locator("[aria-current=page]")).to_have_text(name)


def found(phone, *names, workshop=None):
    """The founder's page, and one for each person who followed their invitation."""
    founder = phone()
    founder.goto("/rigornomic/found/")
    founder.locator("[name=name]").fill("Hats")
    founder.get_by_label("Your name").fill("Fran")
    if workshop:
        founder.get_by_label("Your citizen's name").fill("Mary")
        founder.get_by_label(f"{workshop}:").check()
        founder.get_by_label("Pace").select_option("2")
    founder.get_by_label("I accept the authority").check()
    press(founder, "Found the game")
    tab(founder, "Citizens")
    link = founder.get_by_label("Your invitation link").input_value()
    pages = [founder]
    for name in names:
        pages.append(page := phone())
        page.goto(link)
        page.get_by_label("Your citizen's name").fill(name)
        page.get_by_label("I accept the authority").check()
        press(page, "Become a citizen")
        connected(page)
    return pages


def draft_shorter_votes(page, title, days):
    tab(page, "Proposals")
    page.locator("main a[href$='/new/']").first.tap()
    rule = page.get_by_label("Rule", exact=True)
    rule.select_option(rule.locator("option", has_text="301").get_attribute("value"))
    press(page, "Amend its text")
    text = page.get_by_label("Rule text")
    page.wait_for_load_state()
    text.fill(f"{text.input_value()} {title}.")
    expect(page.locator("#preview-1 ins")).to_contain_text(title)
    page.get_by_label("Use new settings").check()
    page.get_by_label("Days of voting").fill(str(days))
    page.get_by_label("Title of the proposal").fill(title)


def days_later(server, days):
    server.kill()
    server.env |= {"DJANGO_SETTINGS_MODULE": "tests.later", "DAYS_LATER": str(days)}
    server.start()
