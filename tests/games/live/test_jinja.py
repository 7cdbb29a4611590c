"""The Jinja pieces of a table. `tests/guards/test_markup.py` tries their escaping."""

import re

import pytest
from jinja2 import Environment, UndefinedError, nodes

from games.live import jinja
from tests.server import ROOT

TEMPLATES = ROOT / "templates"


def test_every_piece_that_is_named_exists_and_calls_only_known_functions():
    named = set()
    for path in TEMPLATES.rglob("*.html"):
        named.update(re.findall(r'{% piece "([\w/]+)"', path.read_text("utf-8")))
    called = set()
    for path in TEMPLATES.rglob("*.jinja"):
        source = path.read_text("utf-8")
        named.update(re.findall(r'{% include "([\w/]+)\.jinja"', source))
        calls = Environment().parse(source).find_all(nodes.Call)
        called.update(call.node.name for call in calls if isinstance(call.node, nodes.Name))
    assert {"validity/frame", "games/room/lobby"} <= named
    assert [name for name in named if not (TEMPLATES / f"{name}.jinja").exists()] == []
    assert {"url", "lettered"} <= called <= set(jinja.functions)


def test_a_name_that_a_piece_was_not_given_fails_a_test():
    assert "won" in jinja.render("games/room/outcome", seat={"outcome": "won", "score": 1})
    with pytest.raises(UndefinedError, match="score"):
        jinja.render("games/room/outcome", seat={"outcome": "won"})
