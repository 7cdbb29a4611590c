import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine.refusals import Refusal
from tests.validity.cases import CASES
from validity.plugin.referee import TASKS


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["about"])
def test_case(case):
    answer = json.loads(json.dumps(TASKS[case["task"]](case)))
    assert "error" not in answer
    assert {key: answer.get(key) for key in case["expect"]} == case["expect"], answer


junk = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=12)


@given(st.sampled_from(CASES), st.data())
def test_a_spoilt_question_is_answered_or_refused(case, data):
    key = data.draw(st.sampled_from(sorted(case.keys() - {"task", "about", "expect"})))
    with suppress(Refusal):
        assert json.dumps(TASKS[case["task"]](case | {key: data.draw(junk | st.lists(junk))}))
