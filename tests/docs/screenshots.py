"""Makes docs/images/ from a real `moothall demo`: `make screenshots`."""

import subprocess
import sys
from base64 import b64encode
from contextlib import contextmanager
from urllib.parse import urlencode

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser import validity
from tests.programs import BROWSER, PACKAGES
from tests.server import ROOT, free_port
from tests.services import find_program

IMAGES = ROOT / "docs" / "images"
PHONE = {"width": 360, "height": 700}
LAPTOP = {"width": 1200, "height": 800}
# Text with coloured fringes compresses badly.
FLAGS = ["--disable-gpu", "--disable-lcd-text"]

# Bartlett's second sample game, up to its twelfth move.
SQUARES = "- - - - & v v v -> -> -> <-> x x y y w w w i i i e e"
MOVES = """1 necessary v, 2 necessary 1 right i, 3 possible &, 1 possible 1 right i, 2 reject -,
    3 necessary i, 1 reject w, 2 reject w, 3 reject v, 1 possible ->, 2 possible 2 right y,
    3 possible 2 left w"""
STATEMENT = {
    "first": "IF a AND (b OR c), THEN d, BUT OTHERWISE, e",
    "a": "you are a member",
    "b": "you have booked",
    "c": "a desk is free",
    "d": "you may read here",
    "e": "you must wait",
}
FRAMES = """<style>
  body { display: flex; gap: 24px; width: max-content; padding: 20px; background: #d9cfb8 }
  img { border: 8px solid #1b1915; border-radius: 26px }
</style>"""


@contextmanager
def demo():
    """Its address, and its links for the instructor, a student and a citizen."""
    port = free_port()
    command = [sys.executable, "manage.py", "demo", "--port", str(port)]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as server:
        try:
            links = (line.split()[-1] for line in server.stdout if line.startswith("To enter"))
            yield f"http://localhost:{port}", [next(links) for _ in range(3)]
        finally:
            server.terminate()


def table_in_mid_game(phone):
    pages = validity.deal(phone, 2, SQUARES)
    for move in MOVES.split(","):
        validity.play(pages, move.strip())
    pages[0].evaluate("scrollTo(0, 0)")
    return pages[0]


def arrow_diagram(phone):
    page = phone()
    page.goto(f"/plainlang/compare/?{urlencode(STATEMENT)}")
    for letter in "ac":
        with page.expect_response(lambda response: "explore" in response.url):
            page.locator(f"#drawn button[data-mark={letter}]").tap()
    page.locator("#drawn .result.holds:visible").wait_for()
    page.evaluate("document.activeElement.blur(); scrollTo(0, 0)")
    return page


def proposal(phone, entrance):
    page = phone()
    page.goto(entrance)
    page.get_by_role("link", name="Vote on Prop").first.tap()
    page.wait_for_url("**/proposals/**")
    return page


def side_by_side(canvas, pages):
    shots = (b64encode(page.screenshot()).decode() for page in pages)
    canvas.set_content(FRAMES + "".join(f'<img src="data:image/png;base64,{s}">' for s in shots))
    canvas.locator("body").screenshot(path=IMAGES / "three-games.png")


def course_pages(page, entrance):
    page.goto(entrance)
    for tab in ("Ladder", "Grades"):
        page.goto(page.get_by_role("link", name=tab, exact=True).first.get_attribute("href"))
        page.screenshot(path=IMAGES / f"{tab.lower()}.png")


def shrink_images():
    for file in IMAGES.glob("*.png"):
        with Image.open(file) as image:
            fewer = image.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1)
        fewer.save(file, optimize=True)


def main():
    with demo() as (address, (instructor, _, citizen)), sync_playwright() as playwright:
        program = next(filter(None, map(find_program, PACKAGES[BROWSER])), None)
        browser = playwright.chromium.launch(executable_path=program, args=FLAGS)

        def phone():
            return browser.new_page(viewport=PHONE, has_touch=True, base_url=address)

        phones = [table_in_mid_game(phone), arrow_diagram(phone), proposal(phone, citizen)]
        side_by_side(browser.new_page(), phones)
        course_pages(browser.new_page(viewport=LAPTOP, base_url=address), instructor)
    shrink_images()


if __name__ == "__main__":
    main()
