"""One look: the sheets share their colours, and style nothing that is gone."""

import re

from tests.server import ROOT

SHEETS = {
    path.relative_to(ROOT).as_posix(): re.sub(r"/\*.*?\*/", "", path.read_text("utf-8"), flags=re.S)
    for path in (ROOT / "static").rglob("*.css")
}
SOURCES = (
    "templates/**/*.html",
    "templates/**/*.jinja",
    "static/**/*.js",
    "games/**/*.py",
    "validity/**/*.py",
    "plainlang/**/*.py",
    "rigornomic/**/*.py",
)


def test_a_colour_is_written_only_as_a_token():
    stray = re.compile(
        r"[{;]\s*((?!--)[a-z-]+:[^;{}]*(?:#[0-9a-f]{3,8}\b|rgba?\(|hsla?\()[^;{}]*)[;}]"
    )
    assert not [(name, found) for name, css in SHEETS.items() for found in stray.findall(css)]


def test_every_class_and_id_is_in_use():
    text = " ".join(path.read_text("utf-8") for each in SOURCES for path in ROOT.glob(each))
    words = set(re.findall(r"[\w-]+", text))
    unused = [
        (sheet, name)
        for sheet, css in SHEETS.items()
        for selector in re.findall(r"([^{}]+)\{", css)
        for name in re.findall(r"[.#]([a-z][\w-]*)", selector)
        # A template may add the number, and Django the id_.
        if not name.startswith("htmx-")
        and not {name, name.rstrip("0123456789"), name.removeprefix("id_")} & words
    ]
    assert not unused
