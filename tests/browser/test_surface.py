"""The playing surface on a small phone."""

from playwright.sync_api import expect

from tests.browser import validity
from tests.browser.table import connected, unfold

SMALL = {"width": 360, "height": 640}
EVERY_SQUARE = "- - & v -> -> <-> ?light x x y z w i e ?dark A V = F G H ?red"
SPIES = """
  window.felt = [];
  navigator.vibrate = () => felt.push("buzz");
  OscillatorNode.prototype.start = () => felt.push("note");
  OscillatorNode.prototype.stop = () => {};
  Element.prototype.animate = function () { felt.push(`${this.dataset.piece} travels`); };
"""


def fits(page):
    return page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_a_move_fits_travels_and_alerts_whoever_asked(phone):
    ana, ben = pages = validity.deal(lambda: phone(viewport=SMALL), 8, EVERY_SQUARE, players=2)
    for page in pages:
        page.emulate_media(reduced_motion="no-preference")
    ben.add_init_script(SPIES)
    ana.evaluate(f"() => {{ {SPIES} }}")
    unfold(ben, "more")
    for alert in ("Sound", "Vibrate"):
        expect(ben.get_by_label(alert)).not_to_be_checked()
        ben.get_by_label(alert).tap()
    ben.reload()
    connected(ben)
    unfold(ben, "more")
    expect(ben.get_by_label("Sound")).to_be_checked()
    ben.keyboard.press("Escape")
    expect(ben.get_by_label("Sound")).to_be_hidden()

    validity.play(pages, "1 necessary ->")
    assert ben.evaluate("felt.splice(0)") == ["note", "note", "buzz", "-> travels"]
    ben.emulate_media(reduced_motion="reduce")
    ben.locator("[name=square][value=e]").tap()
    ben.locator("[value='necessary 1 right']").tap()
    assert fits(ben)
    ben.get_by_role("button", name="Cancel").tap()
    validity.play(pages, "2 necessary 1 right e")
    assert ben.evaluate("felt") == []
    assert ana.evaluate("felt") == ["-> travels", "e travels"]
    expect(ana.get_by_role("group", name="Necessary row 1")).to_contain_text("rule: MPP")
    expect(ana.locator("#last-move")).to_have_text("Ben put e")
    expect(ben.locator("#last-move")).to_have_text("You put e")
    assert fits(ana)
