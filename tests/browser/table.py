"""People at a table in real browsers."""

from playwright.sync_api import expect

expect.set_options(timeout=15_000)

NAMES = ["Ana", "Ben", "Chi"]


def connected(page):
    expect(page.locator("body")).to_have_attribute("data-connected", "true")


def open_game(page, game="VALIDITY"):
    """The game's own page, which has every way to start it."""
    page.goto(f"/games/{'validity' if game == 'VALIDITY' else 'plainlang'}/")


def gather(phone, game="VALIDITY", players=3):
    """A lobby, reached as people reach it: the first opens it, and the others type its code."""
    pages = [phone() for _ in range(players)]
    host = pages[0]
    open_game(host, game)
    host.get_by_label("Your name").fill(NAMES[0])
    host.get_by_role("button", name=f"Start a {game} table").tap()
    code = host.locator("#room-code").inner_text()
    for page, name in zip(pages[1:], NAMES[1:], strict=False):
        page.goto("/")
        page.get_by_label("Room code").fill(code.lower())
        page.get_by_role("button", name="Join").tap()
        page.get_by_label("Your name").fill(name)
        page.get_by_role("button", name="Take a seat").tap()
    for page in pages:
        page.on("dialog", lambda dialog: dialog.accept())
        connected(page)
    return pages


def start(pages):
    pages[0].get_by_role("button", name="Start the game").tap()
    for page in pages:
        expect(page.locator("#live")).to_have_attribute("data-phase", "moving")


def submit(page, button, everyone=()):
    """Tap a button that acts, and wait until everyone has seen the result."""
    with page.expect_response("**/act/") as caught:
        button.tap()
    assert caught.value.status == 200, caught.value.text()
    version = int(caught.value.text().split('data-version="')[1].split('"')[0])
    for each in (page, *everyone):
        each.locator("#live").evaluate(
            """async (live, version) => {
                for (let n = 0; live.dataset.version < version; n++) {
                    if (n > 1500) throw new Error("The push never came");
                    await new Promise((done) => setTimeout(done, 10));
                }
            }""",
            version,
        )


def unfold(page, name):
    """Open a fold of the table, by way of More if it is there."""
    fold = page.locator(f"details#{name}")
    if not fold.count() or fold.get_attribute("open") is not None:
        return
    summary, opener = fold.locator("> summary"), page.locator(f"[data-opens={name}]")
    if not summary.is_visible():
        unfold(page, "more")
    (summary if summary.is_visible() else opener).click()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")
