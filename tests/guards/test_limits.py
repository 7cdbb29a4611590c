"""Input at a stated limit is accepted, and far over it is refused with the limit named."""

import json
import os
import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine.normalising import normalised
from tests.server import ROOT


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces a cap on memory.")
def test_each_limit_holds_within_capped_memory_and_time():
    done = subprocess.run(
        [sys.executable, "-m", "tests.guards.capped"],
        cwd=ROOT,
        env=os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings", "MOOTHALL_TEST_SERVICES": ""},
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert done.returncode == 0, done.stderr
    trials = [json.loads(line) for line in done.stdout.splitlines()]
    assert len(trials) > 100
    assert {trial["name"]: trial["fault"] for trial in trials if trial["fault"]} == {}


@given(
    st.lists(st.text("ae\u0301\u0316ﬁ\u1100\u1161", max_size=9), min_size=1), st.integers(1, 200)
)
def test_words_are_normalised_as_if_the_text_were_not_cut(words, times):
    text = " ".join(words * times)
    for form in ("NFC", "NFKC", "NFKD"):
        assert normalised(form, text) == unicodedata.normalize(form, text)


@pytest.mark.second_pass
def test_a_board_that_sends_too_much_is_told_the_limit_in_place(ana):
    response = ana.client.post("/", {"name": "x" * 3_000_000}, headers={"HX-Request": "true"})
    assert (response.status_code, response["Moothall-Show-In"]) == (413, "notice")
    assert "2.5 MB" in response.text
