"""Makes the home-screen icons and the pictures for link previews: `make screenshots`."""

import os
from io import BytesIO

import django
from django.template.loader import render_to_string
from PIL import Image
from playwright.sync_api import sync_playwright

from tests.programs import BROWSER, PACKAGES
from tests.server import ROOT
from tests.services import find_program

STATIC = ROOT / "static"
SHEETS = ("games/moothall.css", "games/front.css", "validity/mat.css")
# A phone cuts its own shape from the last two, and keeps at least the middle four fifths.
ICONS = {"192": (192, 0), "512": (512, 0), "180": (180, 6), "maskable": (512, 14)}
PREVIEWS = {
    "games": ("Moothall", "Games of logic and law", "validity"),
    "validity": ("VALIDITY", "A game of proofs, on Moothall", "validity"),
    "plainlang": ("PLAIN LANGUAGE", "A game of rules, on Moothall", "plainlang"),
}
LAYOUT = """
  body { display: grid; place-content: center; height: 100vh; background: var(--felt);
         color: var(--chalk); text-align: center; border: 8px solid var(--rail) }
  h1, p { margin: 0 } p { color: var(--brass) }
  .pieces { width: 22rem; border: 0; background: none }
"""


def save(page, path, **options):
    image = Image.open(BytesIO(page.screenshot(**options)))
    image.quantize(128, Image.Quantize.FASTOCTREE).save(STATIC / path, optimize=True)


def draw_icons(page):
    svg = (STATIC / "games/icon.svg").read_text("utf-8")
    for name, (side, margin) in ICONS.items():
        page.set_viewport_size({"width": side, "height": side})
        ground = "background: #1f5c45" if margin else ""
        page.set_content(f'<body style="margin: {margin}vw; overflow: hidden; {ground}">{svg}')
        save(page, f"games/icon-{name}.png", omit_background=True)


def draw_previews(page):
    css = "".join((STATIC / sheet).read_text("utf-8") for sheet in SHEETS) + LAYOUT
    for folder, (title, line, game) in PREVIEWS.items():
        pieces = render_to_string(f"{game}/pieces.html")
        page.set_content(f"<style>{css}</style><h1>{title}</h1><p>{line}</p>{pieces}")
        save(page, f"{folder}/preview.png")


def main():
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
    with sync_playwright() as playwright:
        program = next(filter(None, map(find_program, PACKAGES[BROWSER])), None)
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-lcd-text"])
        draw_icons(browser.new_page())
        size = {"width": 400, "height": 210}
        draw_previews(browser.new_page(viewport=size, device_scale_factor=3))


if __name__ == "__main__":
    main()
