import json

import pytest
from playwright.sync_api import expect

from tests.browser.table import NAMES, fits
from tests.browser.validity import deal, play
from tests.server import ROOT

CASES = (ROOT / "tests/validity/cases/validity-games.jsonl").read_text(encoding="utf-8")
# These take no step that the others lack, and the referee's own tests replay them.
ALIKE = ("propositional game III", "predicate game I", "predicate game II")
GAMES = [
    case
    for case in map(json.loads, CASES.splitlines())
    if case["about"].startswith(("Bartlett's manual", "the safe move"))
    and not case["about"].endswith(ALIKE)
]


@pytest.mark.parametrize("case", GAMES, ids=lambda case: case["about"])
def test_a_sample_game_ends_as_recorded(phone, case):
    pages = deal(lambda: phone(reduced_motion="no-preference"), case["game"], case["available"])
    for line in case["actions"]:
        play(pages, line)
    winners, losers = case["expect"]["winners"], case["expect"]["losers"]
    for page in pages:
        for seat, name in enumerate(NAMES, 1):
            rest = "middle-man" if winners else "drew"
            outcome = "won" if seat in winners else "lost" if seat in losers else rest
            expect(page.locator(".players li", has_text=name)).to_contain_text(outcome)
        assert fits(page)
