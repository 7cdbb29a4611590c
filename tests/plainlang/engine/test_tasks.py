"""Allen's two sample matches and score tables, and model-labelled traps."""

import json
from pathlib import Path

import pytest

from games.engine.refusals import Malformed
from plainlang.plugin.referee import TASKS
from tests.plainlang.engine.tables import NORM

LINES = Path(__file__).with_name("table-cases.jsonl").read_text(encoding="utf-8").splitlines()
POSITION = {"norm": NORM, "goals": "f", "forbidden": "", "permitted": "", "required": ""}


@pytest.mark.parametrize("case", list(map(json.loads, LINES)), ids=lambda case: case["about"])
def test_known_answers(case):
    answer = TASKS[case["task"]](case)
    assert {key: answer.get(key) for key in case["expect"]} == case["expect"]


def test_an_unfinished_match_has_no_scores():
    question = {"norm": NORM, "players": 2, "actions": ["1 goal f"]}
    assert TASKS["plainlang.replay"](question) == {"scores": None, "finished": False}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"goals": ""}, "at least one"),
        ({"goals": "z"}, "no sentence"),
        ({"forbidden": "a", "required": "a"}, "more than once"),
        ({"permitted": "Na"}, "plain letters"),
        ({"required": 3}, "must be text"),
    ],
)
def test_a_bad_position_is_explained(change, message):
    with pytest.raises(Malformed, match=message):
        TASKS["plainlang.position"](POSITION | change)
